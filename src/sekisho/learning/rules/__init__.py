"""The project's rule files: read, edited, approved and committed. For commands only."""

"""The owner's decisions, and all that they are shown and asked. For commands only."""

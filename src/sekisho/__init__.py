"""The owner's side: hook entry, commands, harness, install, learning and report."""

__version__ = "0.1.0"

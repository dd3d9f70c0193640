"""What makes a pattern safe after all: a cap on `effort` or `breadth`, or the `settlement` of a conflict.

A number alone is no bound. "Every 30 seconds", "ten times in a row" and "at least 100" end nothing.
"""

"""The judges: a turn in, findings out. No file, clock, environment or process."""

"""Labelled cases, for `sekisho test`: read, scored, and compared with the baseline. Start at `run`."""

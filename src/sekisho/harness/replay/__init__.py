"""Past conversations put through the gates, for `sekisho replay`. Start at `run`."""

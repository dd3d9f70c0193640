"""One hook event: read the input, run the gates, decide, cap, record, answer."""

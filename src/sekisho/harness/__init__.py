"""The regression harness: audits past blocks, replays history, and runs labelled cases against a baseline."""

"""The regression harness: `audit` reads past blocks, `suite` runs labelled cases, `replay` judges history."""

"""The learning loop: corrections become candidates, and only the owner turns those into rules."""

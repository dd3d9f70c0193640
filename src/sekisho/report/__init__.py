"""Shows whether sekisho helps: five figures from the transcripts, before and after it was installed."""

"""What a reply says of how the work ended, and what the turn shows."""

"""What a sentence asks for, and whether two ask for the same thing or for opposite things."""

"""Steps of work: who is asked to take one, what the prompt ordered, and which no block may urge."""

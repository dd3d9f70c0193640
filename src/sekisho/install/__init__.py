"""Registers the hooks with the clients, moves other hooks under the runner, and checks the result."""

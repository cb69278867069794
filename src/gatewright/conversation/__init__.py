"""The assistant: one turn, from a message to its commit."""

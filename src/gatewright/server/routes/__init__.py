"""The routes under /api/v1. A function's name is its operation's id in the spec."""

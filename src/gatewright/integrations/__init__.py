"""Adapters to systems that a team already runs. Import each one by its own name."""

"""The methods of `Workflow`, by the kind of line that they add."""

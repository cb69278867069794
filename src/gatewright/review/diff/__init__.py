"""Compare two versions of a project, and say what the change does to its safety."""

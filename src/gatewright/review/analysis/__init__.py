"""What can be told of the code of a project by reading it, without running it."""

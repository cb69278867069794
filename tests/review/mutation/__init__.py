"""Edit a project at random, and hold the safety diff to what the edited project really does."""

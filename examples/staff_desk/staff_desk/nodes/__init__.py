"""The steps, as plain typed functions, and their texts."""

"""The order desk's steps: plain typed functions and their texts."""

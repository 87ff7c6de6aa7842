"""A table, its setup, its seats and its log."""

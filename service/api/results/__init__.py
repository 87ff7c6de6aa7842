"""The types for results, past games and statistics."""

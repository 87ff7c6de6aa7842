"""The types for players and their accounts."""

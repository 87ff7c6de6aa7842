"""The types for a live table and its events."""

"""Stores what only the operator's API reads."""

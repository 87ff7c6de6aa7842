"""Leaderboards, past games and statistics."""

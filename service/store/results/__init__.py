"""Stores ratings, leaderboards and statistics."""

"""Stores players, their tokens and their identities."""

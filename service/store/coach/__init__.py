"""Stores hints and reviews."""

"""Tournaments, as clients see them."""

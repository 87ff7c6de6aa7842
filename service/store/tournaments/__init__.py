"""Tournaments, and the lists of them."""

"""Brisca."""

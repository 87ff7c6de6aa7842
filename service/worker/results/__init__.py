"""Rates and counts the games that have ended."""

"""Hints, reviews, practice and "match me"."""

"""Stores tables, their logs and their moves."""

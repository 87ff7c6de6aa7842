"""Stores the queue of due work."""

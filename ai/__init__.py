"""Bots that play from what their seat has seen."""

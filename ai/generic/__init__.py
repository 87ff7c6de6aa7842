"""Bots for any game, which play out its own rules in plain Python."""

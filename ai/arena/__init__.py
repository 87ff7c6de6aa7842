"""Plays bots against each other, with the engine as referee."""

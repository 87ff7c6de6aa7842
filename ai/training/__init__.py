"""Trains a game's networks by self-play. Only `learner` needs the `train` extra."""

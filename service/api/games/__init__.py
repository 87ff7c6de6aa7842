"""The kit that a game's API is made with, and the lists of games and bots."""

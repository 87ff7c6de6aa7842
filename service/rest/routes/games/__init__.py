"""The routes for the hosted games, bots, emotes and languages."""

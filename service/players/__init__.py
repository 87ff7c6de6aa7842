"""Use cases about players: their accounts and their ratings."""

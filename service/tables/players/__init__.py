"""Changes to a player that reach their tables."""

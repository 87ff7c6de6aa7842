"""Each game's API types and words."""

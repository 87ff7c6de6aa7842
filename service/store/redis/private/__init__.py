"""Provides the Redis server that `serve` runs for itself when it is given none."""

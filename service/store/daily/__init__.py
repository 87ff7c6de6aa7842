"""Each day's deal and standings, and each player's tries."""

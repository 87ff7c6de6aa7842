"""One search for every game, compiled by Numba over each game's forward model."""

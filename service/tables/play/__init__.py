"""Changes to a table while its game runs, and the record of that game."""

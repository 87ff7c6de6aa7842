"""Making moves, aborting, and reading a table."""

"""Reading, checking and telling an exported game, with no server and no Redis."""

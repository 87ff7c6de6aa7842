"""Practice tables, and the strength of a table's bots."""

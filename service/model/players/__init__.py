"""Players, their names and their identities."""

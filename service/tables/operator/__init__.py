"""Changes that only the operator makes to a table."""

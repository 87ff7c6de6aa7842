"""Changes to a table before its game starts."""

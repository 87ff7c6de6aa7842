"""Changes that quick match makes to a waiting table."""

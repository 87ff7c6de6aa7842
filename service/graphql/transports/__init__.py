"""The ways that operations and their results travel."""

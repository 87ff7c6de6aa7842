"""The routes for playing at a table and reading it."""

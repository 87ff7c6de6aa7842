"""A table's life, and the use cases that GraphQL and REST share. Nothing here knows a game."""

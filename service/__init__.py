"""The game service: tables in Redis, served over GraphQL and REST."""

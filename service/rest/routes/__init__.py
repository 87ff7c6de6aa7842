"""The routes. A function's name is its operationId, and the name of its twin in GraphQL."""

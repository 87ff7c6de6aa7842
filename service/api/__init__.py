"""The types that clients see, declared once for GraphQL and REST."""

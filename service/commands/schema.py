"""`sobremesa schema`."""


def schema() -> None:
    """Print the GraphQL schema."""
    from service.graphql.schema import print_schema

    print(print_schema().rstrip("\n"))

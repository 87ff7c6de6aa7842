"""`sobremesa schema`."""

from typing import Annotated

import typer


def schema(
    openapi: Annotated[
        bool, typer.Option("--openapi", help="Print the REST API's OpenAPI document instead.")
    ] = False,
) -> None:
    """Print the GraphQL schema."""
    if openapi:
        from service.rest.app import print_openapi

        print(print_openapi())
    else:
        from service.graphql.schema import print_schema

        print(print_schema().rstrip("\n"))

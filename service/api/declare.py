"""Shorthand for declaring API types with their descriptions."""

from collections.abc import Callable
from enum import Enum
from typing import Any

import strawberry

# Metadata for a field that REST leaves out, or offers as a route of its own.
GRAPHQL_ONLY = {"graphql_only": True}


def field(description: str, **options: Any) -> Any:
    return strawberry.field(description=description, **options)


def computed(description: str, **options: Any) -> Callable[[Callable[..., Any]], Any]:
    """Decorates a method as a field that costs nothing unless it is selected."""
    return lambda resolver: strawberry.field(resolver, description=description, **options)


def publish_enum(enum: type[Enum], name: str, description: str, /, **members: str) -> None:
    """Makes an existing enum an API type. Each member's name maps to its description."""
    strawberry.enum(enum, name=name, description=description)
    for value in enum.__strawberry_definition__.values:  # type: ignore[attr-defined]
        value.description = members[value.name]

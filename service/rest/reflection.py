"""Reads the API's Strawberry types, so that no game declares its types a second time."""

from typing import Any

from strawberry.annotation import StrawberryAnnotation
from strawberry.types import get_object_definition
from strawberry.types.field import StrawberryField
from strawberry.types.private import is_private
from strawberry.utils.str_converters import to_camel_case

from service.api.declare import GRAPHQL_ONLY


def resolve(annotation: Any) -> Any:
    """An annotation as Strawberry represents it: lists, optionals, enums and unions are objects."""
    return StrawberryAnnotation(annotation).resolve()


def fields_of(api_type: type) -> dict[str, StrawberryField]:
    """Those that REST offers, by their public names."""
    return {
        field.graphql_name or to_camel_case(field.python_name): field
        for field in get_object_definition(api_type, strict=True).fields
        if not is_private(field.type) and GRAPHQL_ONLY.keys().isdisjoint(field.metadata)
    }

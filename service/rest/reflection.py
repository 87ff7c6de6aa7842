"""Reads the API's Strawberry types, so that no game declares its types a second time."""

from typing import Any

from strawberry.annotation import StrawberryAnnotation
from strawberry.types import get_object_definition
from strawberry.types.enum import StrawberryEnumDefinition
from strawberry.types.field import StrawberryField
from strawberry.types.private import is_private
from strawberry.types.union import StrawberryUnion
from strawberry.utils.str_converters import to_camel_case

from service.api.declare import GRAPHQL_ONLY, ON_REQUEST
from service.api.games.game_types import GameOptions, GameState


def resolve(annotation: Any) -> Any:
    """Return an annotation as Strawberry has it: lists, optionals, enums and unions are objects."""
    return StrawberryAnnotation(annotation).resolve()


def fields_of(api_type: type) -> dict[str, StrawberryField]:
    """Return the fields of a type that REST offers, by their public names."""
    return {
        field.graphql_name or to_camel_case(field.python_name): field
        for field in get_object_definition(api_type, strict=True).fields
        if not is_private(field.type) and GRAPHQL_ONLY.keys().isdisjoint(field.metadata)
    }


def usual_fields_of(api_type: type) -> dict[str, StrawberryField]:
    """Return the fields that every reply has, which are all but those given on request."""
    fields = fields_of(api_type).items()
    return {name: field for name, field in fields if ON_REQUEST.keys().isdisjoint(field.metadata)}


def name_of(kind: Any) -> str:
    """Return the public name of an object type, an enum, a union or a placeholder."""
    if isinstance(kind, StrawberryUnion):
        return str(kind.graphql_name)
    if isinstance(kind, StrawberryEnumDefinition):
        return kind.name
    definition = get_object_definition(kind)
    return definition.name if definition else str(kind.__name__)


def is_abstract(kind: Any) -> bool:
    """Tell whether a type is a union or an interface, whose values have types of their own."""
    if isinstance(kind, StrawberryUnion) or kind in (GameState, GameOptions):
        return True
    return get_object_definition(kind, strict=True).is_interface

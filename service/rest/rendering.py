"""Turns a value of any API type into JSON."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any

import strawberry
from strawberry.types import get_object_definition
from strawberry.types.base import StrawberryList, StrawberryOptional
from strawberry.types.enum import StrawberryEnumDefinition
from strawberry.types.field import StrawberryField

from service.api.games.game_types import GameKind
from service.api.json_values import JsonObject, RecordJson
from service.model.instants import Instant, format_instant
from service.rest.reflection import fields_of, is_abstract, usual_fields_of

# The field in which a member of a union or an interface gives its type.
DISCRIMINATOR = "typename"

Render = Callable[[Any], Any]

_SCALARS: dict[Any, Render] = {
    str: str,
    strawberry.ID: str,
    int: int,
    float: float,
    bool: bool,
    Instant: format_instant,
    GameKind: str.upper,
    JsonObject: dict,
    RecordJson: lambda record: record,
}


def renderer(kind: Any, in_full: bool = False) -> Render:
    """Return the function that renders values of a type, given as `reflection.resolve` gives it.

    `in_full` adds the fields that are given only on request.
    """
    if isinstance(kind, StrawberryOptional):
        render = renderer(kind.of_type, in_full)
        return lambda value: None if value is None else render(value)
    if isinstance(kind, StrawberryList):
        render = renderer(kind.of_type, in_full)
        return lambda items: [*map(render, items)]
    if isinstance(kind, StrawberryEnumDefinition):
        # `name` is a property, which costs a call.
        return attrgetter("_name_")
    if kind in _SCALARS:
        return _SCALARS[kind]
    if is_abstract(kind):
        return lambda value: _member_renderer(value.__class__, in_full)(value)
    return _object_renderer(kind, in_full)


@cache
def _object_renderer(api_type: type, in_full: bool) -> Render:
    fields = fields_of(api_type) if in_full else usual_fields_of(api_type)
    writers = [
        (name, _reader(field), *_null_and_renderer(field.type, in_full))
        for name, field in fields.items()
    ]
    return lambda value: {
        name: None if (part := read(value)) is None and is_nullable else render(part)
        for name, read, is_nullable, render in writers
    }


def _null_and_renderer(kind: Any, in_full: bool) -> tuple[bool, Render]:
    """Return whether a field may be null, and the renderer of its other values."""
    is_nullable = isinstance(kind, StrawberryOptional)
    return is_nullable, renderer(kind.of_type if is_nullable else kind, in_full)


@cache
def _member_renderer(api_type: type, in_full: bool) -> Render:
    name = get_object_definition(api_type, strict=True).name
    render = _object_renderer(api_type, in_full)
    return lambda value: {DISCRIMINATOR: name, **render(value)}


def _reader(field: StrawberryField) -> Render:
    resolver = field.base_resolver
    if resolver is None:
        return attrgetter(field.python_name)
    if resolver.is_async or len(resolver.signature.parameters) != 1:
        raise TypeError(f"{field.python_name} waits or takes arguments: mark it GRAPHQL_ONLY")
    return resolver.wrapped_func  # type: ignore[return-value]

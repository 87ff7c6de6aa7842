"""Turns a value of any API type into JSON."""

from collections.abc import Callable
from functools import cache, partial
from math import inf
from operator import attrgetter
from typing import Any

import strawberry
from strawberry.types import get_object_definition
from strawberry.types.base import StrawberryList, StrawberryOptional
from strawberry.types.enum import StrawberryEnumDefinition
from strawberry.types.field import StrawberryField

from service.api import writers
from service.api.games.game_types import GameKind
from service.api.json_values import JsonObject, RecordJson
from service.api.writers import Constant, Leaf, Reader, Shape, Writer, Writers, Written
from service.model.instants import Instant, format_instant
from service.rest.reflection import fields_of, is_abstract, usual_fields_of

# The field in which a member of a union or an interface gives its type.
DISCRIMINATOR = "typename"

Render = Callable[[Any], Any]

_SCALARS: dict[Any, Leaf] = {
    **{plain: Leaf(plain, plain) for plain in (str, int, float, bool)},
    strawberry.ID: Leaf(str, str),
    Instant: Leaf(format_instant),
    GameKind: Leaf(str.upper),
    JsonObject: Leaf(dict),
    RecordJson: Leaf(lambda record: record),
}
# `name` is a property, which costs a call.
_ENUM = Leaf(attrgetter("_name_"))


def renderer(kind: Any, in_full: bool = False) -> Render:
    """Return the function that renders values of a type, given as `reflection.resolve` gives it.

    `in_full` adds the fields that are given only on request.
    """
    write = writers.writer(_shape_of(kind, in_full))
    return lambda value: write(value, inf)


def _shape_of(kind: Any, in_full: bool) -> Shape:
    if isinstance(kind, StrawberryOptional):
        return writers.Nullable(_shape_of(kind.of_type, in_full))
    if isinstance(kind, StrawberryList):
        return writers.ListOf(_shape_of(kind.of_type, in_full), iter)
    if isinstance(kind, StrawberryEnumDefinition):
        return _ENUM
    if kind in _SCALARS:
        return _SCALARS[kind]
    if is_abstract(kind):
        return writers.Nested(Writers(partial(_object_writer, in_full=in_full, is_member=True)))
    write = _object_writer(kind, in_full)
    return writers.Nested(Writers(lambda _class: write))


@cache
def _object_writer(api_type: type, in_full: bool, is_member: bool = False) -> Writer:
    fields = fields_of(api_type) if in_full else usual_fields_of(api_type)
    written = [Written(key, _reader(f), _shape_of(f.type, in_full)) for key, f in fields.items()]
    if is_member:
        type_name = Constant(get_object_definition(api_type, strict=True).name)
        written.insert(0, Written(DISCRIMINATOR, type_name, _SCALARS[str]))
    return writers.object_writer(written)


def _reader(field: StrawberryField) -> Reader:
    resolver = field.base_resolver
    if resolver is None:
        return field.python_name
    if resolver.is_async or len(resolver.signature.parameters) != 1:
        raise TypeError(f"{field.python_name} waits or takes arguments: mark it GRAPHQL_ONLY")
    return resolver.wrapped_func  # type: ignore[return-value]

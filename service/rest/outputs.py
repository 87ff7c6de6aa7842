"""Each API type's JSON Schema, and the function that turns a value of it into JSON."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, NamedTuple

import strawberry
from strawberry.types import get_object_definition
from strawberry.types.base import StrawberryList, StrawberryOptional
from strawberry.types.enum import StrawberryEnumDefinition
from strawberry.types.field import StrawberryField
from strawberry.types.union import StrawberryUnion

from service.api.events import COMMON_EVENT_TYPES
from service.api.scalars import Instant, format_instant
from service.games.registry import GAME_APIS
from service.rest.reflection import fields_of, resolve

DISCRIMINATOR = "typename"

Schema = dict[str, Any]


class Shape(NamedTuple):
    schema: Schema
    render: Callable[[Any], Any]


def reference(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


_SCALARS = {
    str: Shape({"type": "string"}, str),
    strawberry.ID: Shape({"type": "string"}, str),
    int: Shape({"type": "integer", "format": "int32"}, int),
    float: Shape({"type": "number"}, float),
    bool: Shape({"type": "boolean"}, bool),
    Instant: Shape({"type": "string", "format": "date-time"}, format_instant),
}


class Shapes:
    """`components` gathers the schema of every named type that has been asked for."""

    def __init__(self, implementations: Iterable[type]) -> None:
        self.components: dict[str, Schema] = {}
        self._implementations = tuple(implementations)
        self._named: dict[str, Shape] = {}

    def of(self, annotation: Any) -> Shape:
        return self._shape(resolve(annotation))

    def _shape(self, kind: Any) -> Shape:
        if isinstance(kind, StrawberryOptional):
            schema, render = self._shape(kind.of_type)
            return Shape(
                {"anyOf": [schema, {"type": "null"}]},
                lambda value: None if value is None else render(value),
            )
        if isinstance(kind, StrawberryList):
            schema, render = self._shape(kind.of_type)
            return Shape({"type": "array", "items": schema}, lambda items: [*map(render, items)])
        if isinstance(kind, StrawberryEnumDefinition):
            return self._name(kind.name, lambda: _enum(kind))
        if isinstance(kind, StrawberryUnion):
            return self._name(str(kind.graphql_name), lambda: self._one_of(kind.types, kind))
        if kind in _SCALARS:
            return _SCALARS[kind]
        definition = get_object_definition(kind, strict=True)
        if definition.is_interface:
            members = [each for each in self._implementations if issubclass(each, kind)]
            return self._name(definition.name, lambda: self._one_of(members, definition))
        return self._name(definition.name, lambda: self._object(kind))

    def _name(self, name: str, build: Callable[[], Shape]) -> Shape:
        if name not in self._named:
            self.components[name], render = build()
            self._named[name] = Shape(reference(name), render)
        return self._named[name]

    def _object(self, api_type: type) -> Shape:
        properties, writers = {}, []
        for name, field in fields_of(api_type).items():
            schema, render = self._shape(field.type)
            properties[name] = {**schema, "description": field.description}
            writers.append((name, _reader(field), render))
        schema = {
            "type": "object",
            "description": get_object_definition(api_type, strict=True).description,
            "properties": properties,
            "required": list(properties),
        }
        return Shape(schema, lambda value: {key: put(get(value)) for key, get, put in writers})

    def _one_of(self, members: Iterable[Any], abstract: Any) -> Shape:
        mapping, by_class = {}, {}
        for member in members:
            name = get_object_definition(member, strict=True).name
            schema, render_member = self._shape(member)
            mapping[name], by_class[member] = schema["$ref"], (name, render_member)
            own = self.components[name]
            tag = {"type": "string", "const": name, "description": "Tells the types apart."}
            own["properties"] = {DISCRIMINATOR: tag, **own["properties"]}
            own["required"] = list(own["properties"])

        def render(value: Any) -> Any:
            name, render_member = by_class[type(value)]
            return {DISCRIMINATOR: name, **render_member(value)}

        schema = {
            "description": abstract.description,
            "oneOf": [{"$ref": target} for target in mapping.values()],
            "discriminator": {"propertyName": DISCRIMINATOR, "mapping": mapping},
        }
        return Shape(schema, render)


def _enum(enum: StrawberryEnumDefinition) -> Shape:
    meanings = "".join(f"\n- `{value.name}`: {value.description}" for value in enum.values)
    schema = {
        "type": "string",
        "description": f"{enum.description}\n{meanings}",
        "enum": [value.name for value in enum.values],
    }
    return Shape(schema, attrgetter("name"))


def _reader(field: StrawberryField) -> Callable[[Any], Any]:
    resolver = field.base_resolver
    if resolver is None:
        return attrgetter(field.python_name)
    if resolver.is_async or len(resolver.signature.parameters) != 1:
        raise TypeError(f"{field.python_name} waits or takes arguments: mark it GRAPHQL_ONLY")
    return resolver.wrapped_func  # type: ignore[return-value]


SHAPES = Shapes(
    (
        *COMMON_EVENT_TYPES,
        *(kind for api in GAME_APIS.values() for kind in api.move_types + api.event_types),
    )
)

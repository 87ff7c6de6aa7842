"""Each API type's JSON Schema."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import strawberry
from strawberry.types import get_object_definition
from strawberry.types.base import StrawberryList, StrawberryOptional
from strawberry.types.enum import StrawberryEnumDefinition
from strawberry.types.union import StrawberryUnion

from service.api.games.game_types import GAME_KIND_DESCRIPTION, GameKind, GameTypes
from service.api.json_values import JsonObject, RecordJson
from service.api.play.events import COMMON_EVENT_TYPES
from service.model.instants import Instant
from service.rest.reflection import fields_of, name_of, resolve, usual_fields_of
from service.rest.rendering import DISCRIMINATOR, Render, renderer

Schema = dict[str, Any]

_SCALARS: dict[Any, Schema] = {
    str: {"type": "string"},
    strawberry.ID: {"type": "string"},
    int: {"type": "integer", "format": "int32"},
    float: {"type": "number"},
    bool: {"type": "boolean"},
    Instant: {"type": "string", "format": "date-time"},
    JsonObject: {"type": "object", "additionalProperties": True},
    RecordJson: {"$ref": "#/components/schemas/GameRecord"},
}

# The named types that routes take and give, whichever games are hosted.
_ROUTE_TYPES: list[Any] = []


class JsonType(NamedTuple):
    """An API type as REST offers it: its schema, and the function that renders its values."""

    schema: Schema
    render: Render


def json_type(
    annotation: Any, declared: list[Any] = _ROUTE_TYPES, *, in_full: bool = False
) -> JsonType:
    """Declare that a route takes or gives this type, so that the document describes it."""
    kind = resolve(annotation)
    return JsonType(schema_of(kind, declared.append), renderer(kind, in_full))


def reference(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def schema_of(kind: Any, on_named: Callable[[Any], None]) -> Schema:
    """Return a type's schema. A named type becomes a reference, and is passed to `on_named`."""
    if isinstance(kind, StrawberryOptional):
        return {"anyOf": [schema_of(kind.of_type, on_named), {"type": "null"}]}
    if isinstance(kind, StrawberryList):
        return {"type": "array", "items": schema_of(kind.of_type, on_named)}
    if kind in _SCALARS:
        return _SCALARS[kind]
    on_named(kind)
    return reference(name_of(kind))


class Components:
    """The schemas of all the named types that the routes reach, for one catalogue of games."""

    def __init__(self, game_types: GameTypes) -> None:
        self.schemas: dict[str, Schema] = {}
        self._game_types = game_types
        for kind in _ROUTE_TYPES:
            self.add(kind)

    def add(self, kind: Any) -> None:
        """Describe a named type, and every one that it reaches."""
        if (name := name_of(kind)) not in self.schemas:
            self.schemas[name] = self._describe(kind)

    def _describe(self, kind: Any) -> Schema:
        game_types = self._game_types
        if kind is GameKind:
            meanings = {key.upper(): meaning for key, meaning in game_types.kinds.items()}
            return _enum(GAME_KIND_DESCRIPTION, meanings)
        if isinstance(kind, StrawberryEnumDefinition):
            return _enum(kind.description, {each.name: each.description for each in kind.values})
        if kind in game_types.unions:
            kind = resolve(game_types.unions[kind])
        if isinstance(kind, StrawberryUnion):
            return self._one_of(kind.types, kind.description)
        definition = get_object_definition(kind, strict=True)
        if definition.is_interface:
            candidates = (*COMMON_EVENT_TYPES, *game_types.moves_and_events)
            members = [each for each in candidates if issubclass(each, kind)]
            return self._one_of(members, definition.description)
        # A type that cannot be rendered fails here, at start-up, and not in a reply.
        renderer(kind, in_full=True)
        properties = {
            name: {**schema_of(field.type, self.add), "description": field.description}
            for name, field in fields_of(kind).items()
        }
        return {
            "type": "object",
            "description": definition.description,
            "properties": properties,
            "required": list(usual_fields_of(kind)),
        }

    def _one_of(self, members: Iterable[Any], description: str | None) -> Schema:
        mapping = {}
        for member in members:
            name = name_of(member)
            mapping[name] = schema_of(member, self.add)["$ref"]
            own = self.schemas[name]
            tag = {"type": "string", "const": name, "description": "Tells the types apart."}
            own["properties"] = {DISCRIMINATOR: tag, **own["properties"]}
            own["required"] = list(dict.fromkeys((DISCRIMINATOR, *own["required"])))
        return {
            "description": description,
            "oneOf": [{"$ref": target} for target in mapping.values()],
            "discriminator": {"propertyName": DISCRIMINATOR, "mapping": mapping},
        }


def _enum(description: str | None, meanings: dict[str, Any]) -> Schema:
    listed = "".join(f"\n- `{name}`: {meaning}" for name, meaning in meanings.items())
    return {"type": "string", "description": f"{description}\n{listed}", "enum": list(meanings)}

"""Validates what clients send against the API's input types and enums."""

from collections.abc import Iterable
from dataclasses import MISSING
from enum import StrEnum
from typing import Annotated, Any

import strawberry
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetPydanticSchema,
    WithJsonSchema,
    create_model,
)
from strawberry.types import get_object_definition
from strawberry.types.base import StrawberryList, StrawberryOptional
from strawberry.types.enum import StrawberryEnumDefinition
from strawberry.types.field import StrawberryField

from service.api.games.game_types import GameKind
from service.api.json_values import JsonObject
from service.model.instants import Instant, parse_instant
from service.model.validation import MAX_INT
from service.rest.reflection import fields_of, name_of, resolve
from service.rest.rendering import renderer
from service.rest.schemas import json_type

# The path and the Idempotency-Key header carry these.
_NOT_IN_BODY = ("tableId", "requestId")


def _whole_as_int(value: Any) -> Any:
    """Take 2.0 as 2, as JSON Schema and GraphQL do. Pydantic's lax mode would take true as well."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


# Having any constraint makes pydantic refuse half of a surrogate pair, which UTF-8 cannot hold.
_Text = Annotated[str, Field(strict=True, min_length=0), WithJsonSchema(json_type(str).schema)]
_Int = Annotated[
    int,
    Field(strict=True, ge=-MAX_INT - 1, le=MAX_INT),
    BeforeValidator(_whole_as_int),
    WithJsonSchema(json_type(int).schema),
]
_SCALARS = {
    str: _Text,
    strawberry.ID: _Text,
    int: _Int,
    Instant: Annotated[
        _Text, AfterValidator(parse_instant), WithJsonSchema(json_type(Instant).schema)
    ],
    JsonObject: dict[str, Any],
    float: Annotated[float, Field(strict=True, allow_inf_nan=False)],
    bool: Annotated[bool, Field(strict=True)],
}


class InputReader:
    """Makes validators from API types. `game_keys` are the games that a GameKind may name."""

    def __init__(self, game_keys: Iterable[str] = ()) -> None:
        # The enums that the validators take, which the document must describe.
        self.enums: list[Any] = []
        self._game_keys = {key.upper(): key for key in game_keys}
        self._named: dict[str, Any] = {}

    def reads(self, api_type: Any) -> GetPydanticSchema:
        """Return metadata for a parameter that reaches its route as this type."""
        annotation = self._annotation(resolve(api_type))
        return GetPydanticSchema(
            lambda _, handler: handler.generate_schema(annotation),
            # A body of `null` is no body, which the document allows already.
            lambda schema, handler: handler(
                schema["schema"] if schema["type"] == "nullable" else schema
            ),
        )

    def _annotation(self, kind: Any) -> Any:
        if isinstance(kind, StrawberryOptional):
            return self._annotation(kind.of_type) | None
        if isinstance(kind, StrawberryList):
            return list[self._annotation(kind.of_type)]  # type: ignore[misc]
        if kind in _SCALARS:
            return _SCALARS[kind]
        if (name := name_of(kind)) not in self._named:
            is_enum = kind is GameKind or isinstance(kind, StrawberryEnumDefinition)
            self._named[name] = self._enum(kind) if is_enum else self._model(kind)
        return self._named[name]

    def _enum(self, kind: Any) -> Any:
        self.enums.append(kind)
        members = self._game_keys if kind is GameKind else kind.wrapped_cls.__members__
        names = StrEnum(name_of(kind), {name: name for name in members})  # type: ignore[misc]
        return Annotated[names, AfterValidator(lambda name: members[name])]

    def _model(self, api_type: type) -> Any:
        definition, fields = get_object_definition(api_type, strict=True), fields_of(api_type)
        elsewhere = {fields.pop(name).python_name: None for name in _NOT_IN_BODY if name in fields}
        declared: dict[str, Any] = {
            field.python_name: (
                self._annotation(field.type),
                Field(_default(field), alias=name, description=field.description),
            )
            for name, field in fields.items()
        }
        model = create_model(
            definition.name,
            __config__=ConfigDict(extra="forbid"),
            __doc__=definition.description,
            **declared,
        )

        def build(parsed: BaseModel) -> Any:
            given = {name: getattr(parsed, name) for name in parsed.model_fields_set}
            return api_type(**given, **elsewhere)

        return Annotated[model, AfterValidator(build)]


# For the routes whose inputs are the same whichever games are hosted.
COMMON_INPUTS = InputReader()
reads = COMMON_INPUTS.reads


def _default(field: StrawberryField) -> Any:
    """Return a field's default for the document. What is left out gets the input type's own."""
    if field.default_value is MISSING:
        return ...
    if field.default_value is strawberry.UNSET:
        return None
    return renderer(field.type)(field.default_value)

"""The GraphQL schema. schema.graphql is its printed form for the built-in games."""

from copy import copy
from typing import Any, TypeVar

import strawberry
from graphql import GraphQLEnumType, GraphQLEnumValue
from strawberry.annotation import StrawberryAnnotation
from strawberry.schema.config import StrawberryConfig
from strawberry.types.arguments import StrawberryArgument
from strawberry.types.base import StrawberryObjectDefinition, StrawberryOptional
from strawberry.types.field import StrawberryField

from service.api.games.game_types import GAME_KIND_DESCRIPTION, GameKind, GameTypes
from service.api.play.events import COMMON_EVENT_TYPES
from service.api.seating.setup import CreateTableInput, QuickMatchInput, with_game_options
from service.graphql.fields import Mutation, Query
from service.graphql.subscription import Subscription
from service.model.catalogue import Catalogue
from service.model.instants import Instant, format_instant, parse_instant

Typed = TypeVar("Typed", StrawberryField, StrawberryArgument)


class Schema(strawberry.Schema):
    """The schema for one catalogue of games."""

    def __init__(self, catalogue: Catalogue) -> None:
        game_types = GameTypes(catalogue)
        self._fillings = game_types.unions | {
            base: with_game_options(base, catalogue) for base in (CreateTableInput, QuickMatchInput)
        }
        date_time = strawberry.scalar(
            name="DateTime",
            description="RFC 3339, UTC, with milliseconds.",
            serialize=format_instant,
            parse_value=parse_instant,
        )
        scalars: dict[object, Any] = {Instant: date_time, GameKind: _game_kind(game_types)}
        super().__init__(
            Query,
            Mutation,
            Subscription,
            types=[*COMMON_EVENT_TYPES, *game_types.moves_and_events],
            config=StrawberryConfig(scalar_map=scalars),
        )

    def get_fields(self, type_definition: StrawberryObjectDefinition) -> list[StrawberryField]:
        """Return a type's fields, with this catalogue's types where they have placeholders."""
        fields = [self._filled(field) for field in type_definition.fields]
        for index, field in enumerate(fields):
            arguments = [self._filled(argument) for argument in field.arguments]
            if arguments != field.arguments:
                fields[index] = copy(field)
                fields[index].arguments = arguments
        return fields

    def _filled(self, declared: Typed) -> Typed:
        kind = declared.type
        inner = kind.of_type if isinstance(kind, StrawberryOptional) else kind
        filling = self._fillings.get(inner)
        if filling is None:
            return declared
        filled = copy(declared)
        filled.type_annotation = StrawberryAnnotation(filling if inner is kind else filling | None)
        return filled


def _game_kind(game_types: GameTypes) -> Any:
    """Return GameKind as a leaf type that resolvers see as a key, and clients as an enum."""
    members = {
        key.upper(): GraphQLEnumValue(key, description=description)
        for key, description in game_types.kinds.items()
    }
    definition: Any = strawberry.scalar(name="GameKind")
    definition.implementation = GraphQLEnumType(
        definition.name, members, description=GAME_KIND_DESCRIPTION
    )
    return definition

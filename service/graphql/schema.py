"""The GraphQL schema. schema.graphql is its printed form."""

from functools import cache

import strawberry
from strawberry.schema.config import StrawberryConfig

from service.api.events import COMMON_EVENT_TYPES
from service.api.scalars import Instant, format_instant
from service.games.registry import GAME_APIS
from service.graphql.mutation import Mutation
from service.graphql.query import Query
from service.graphql.subscription import Subscription


@cache
def build_schema() -> strawberry.Schema:
    date_time = strawberry.scalar(
        name="DateTime", description="RFC 3339, UTC, with milliseconds.", serialize=format_instant
    )
    game_types = [kind for api in GAME_APIS.values() for kind in api.move_types + api.event_types]
    return strawberry.Schema(
        Query,
        Mutation,
        Subscription,
        types=[*COMMON_EVENT_TYPES, *game_types],
        config=StrawberryConfig(scalar_map={Instant: date_time}),
    )


def print_schema() -> str:
    return build_schema().as_str()

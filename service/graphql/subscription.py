"""The subscriptions."""

from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing
from typing import Annotated

import strawberry
from graphql import FieldNode, SelectionSetNode
from strawberry import UNSET

from service.actions.play.resuming import AFTER_EVENT_AT
from service.api.declare import argument, given, subscription
from service.api.play.table import TablePage, TableUpdate
from service.api.seating.inputs import lobby_filter
from service.api.strawberry_internals import core_info
from service.api.tournaments.standings import TournamentStandings
from service.graphql.arguments import First, TableId
from service.graphql.fields.seating import LobbyFilterArgument
from service.graphql.fields.tournaments import TournamentId
from service.graphql.payloads import Info
from service.model.instants import Instant


@strawberry.type(description="Streams. Each ends only with an error or when the client stops it.")
class Subscription:
    @subscription(
        "Sends the table at once, with the events after `afterVersion`, then again on every "
        "change, also after the game ends. Updates may be merged. Within one subscription events "
        "are never skipped, repeated or reordered; a long backlog comes as several updates of at "
        "most 200 events. The viewer's seat and right to see the table are checked anew for each "
        "update."
    )
    async def table_updates(
        self,
        info: Info,
        table_id: TableId,
        after_version: Annotated[
            int | None, argument("The last event handled. If left out, no past events are sent.")
        ] = UNSET,
        after_event_at: Annotated[Instant | None, argument(AFTER_EVENT_AT)] = UNSET,
    ) -> AsyncGenerator[TableUpdate, None]:
        updates = info.context.actions.updates.table.follow(
            info.context,
            table_id,
            given(after_version),
            TableUpdate.of,
            after_event_at=given(after_event_at),
            with_presence=_mentions(info, "online"),
        )
        async with aclosing(updates):
            async for update in updates:
                yield update

    @subscription(
        "Sends each of the viewer's open tables at once, and each that they join later, then every "
        "change with its events, until the table ends or they leave it. After leaving, the last "
        "update has no `mySeat` and `isHost` is false. A finished table is sent once more when "
        "someone else offers a rematch, and again when that offer ends. A table to which the "
        "viewer is invited is sent for as long as `isInvited` is true, and once more."
    )
    async def my_table_updates(self, info: Info) -> AsyncGenerator[TableUpdate, None]:
        async with aclosing(
            info.context.actions.updates.my_tables.follow(info.context, TableUpdate.of)
        ) as updates:
            async for update in updates:
                yield update

    @subscription(
        "Sends the lobby's first page at once, and again whenever its tables or their seats change."
    )
    async def lobby_updates(
        self, info: Info, filter: LobbyFilterArgument = UNSET, first: First = 20
    ) -> AsyncGenerator[TablePage, None]:
        pages = info.context.actions.updates.lobby.follow(
            info.context, lobby_filter(filter), first, TablePage.of
        )
        async with aclosing(pages):
            async for page in pages:
                yield page

    @subscription(
        "Sends the top of a tournament's standings and the viewer's own line and table at once, "
        "and again whenever they change. Results that come close together are merged."
    )
    async def tournament_updates(
        self, info: Info, tournament_id: TournamentId, first: First = 20
    ) -> AsyncGenerator[TournamentStandings, None]:
        reports = info.context.actions.tournaments.following.follow(
            info.context, tournament_id, first
        )
        async with aclosing(reports):
            async for report in reports:
                yield TournamentStandings.of(report)


def _mentions(info: Info, name: str) -> bool:
    """Whether the operation, or any fragment sent with it, selects a field of this name."""
    raw = core_info(info)
    return any(
        name in _field_names(node.selection_set)
        for node in (raw.operation, *raw.fragments.values())
    )


def _field_names(selections: SelectionSetNode | None) -> Iterator[str]:
    for node in selections.selections if selections else ():
        if isinstance(node, FieldNode):
            yield node.name.value
        yield from _field_names(getattr(node, "selection_set", None))

"""A table's past: its log, its positions and its record."""

from typing import Annotated

import strawberry
from fastapi import APIRouter, Path, Query, Response

from service.api.declare import field
from service.api.games.game_api import TableEvent
from service.api.play.lookups import GamePosition, view_of
from service.api.play.table import events_after, events_before
from service.model.instants import instant_of
from service.rest.exchange import JSON, Client
from service.rest.operations import reading
from service.rest.parameters import AfterEventAt, First, TableId
from service.rest.schemas import json_type, reference
from service.tables.play.records import GameRecord, format_record

router = APIRouter(prefix="/v1/tables/{tableId}", tags=["Reviewing"])


@strawberry.type(description="A stretch of a table's log.")
class EventPage:
    events: list[TableEvent] = field("Oldest first.")
    table_version: int = field("The version of the table's latest event.")


EVENT_PAGE = json_type(EventPage)
POSITION = json_type(GamePosition)
POSITION_WITH_HELP = json_type(GamePosition, in_full=True)


@router.get("/events", **reading(EVENT_PAGE.schema, 404, 409))
async def events(
    client: Client,
    table_id: TableId,
    after_version: Annotated[
        int, Query(alias="afterVersion", description="Start after this version.")
    ] = 0,
    first: First = 100,
    after_event_at: AfterEventAt = None,
) -> Response:
    """The log."""
    view = await view_of(client, table_id)
    at = instant_of(after_event_at) if after_event_at else None
    found = await events_after(view, after_version, first, at)
    return await client.reply_in_pieces(
        EVENT_PAGE, EventPage(events=found, table_version=view.table.version), "events"
    )


@router.get("/recent-events", **reading(EVENT_PAGE.schema, 404))
async def recent_events(
    client: Client,
    table_id: TableId,
    before_version: Annotated[
        int | None, Query(alias="beforeVersion", description="Stop before this version.")
    ] = None,
    last: First = 50,
) -> Response:
    """The end of the log."""
    view = await view_of(client, table_id)
    found = await events_before(view, before_version, last)
    return await client.reply_in_pieces(
        EVENT_PAGE, EventPage(events=found, table_version=view.table.version), "events"
    )


@router.get("/positions/{afterMove}", **reading(POSITION.schema, 403, 404, 409))
async def position(
    client: Client,
    table_id: TableId,
    after_move: Annotated[
        int, Path(alias="afterMove", description="From 0, the deal, to the table's moveCount.")
    ],
    reveal: Annotated[bool, Query(description="Show every secret of a finished game.")] = False,
    with_help: Annotated[
        bool, Query(alias="help", description="Give the state's `help` too, if its game has any.")
    ] = False,
) -> Response:
    """The game as it stood after any move, from the viewer's seat."""
    found = await GamePosition.find(client, table_id, after_move, reveal)
    return client.reply(POSITION_WITH_HELP if with_help else POSITION, found)


@router.get("/record", **reading(reference(GameRecord.__name__), 404, 409))
async def game_record(client: Client, table_id: TableId) -> Response:
    """A file for `sobremesa replay`.

    Until the game is finished, the seed, others' secret choices and closed sacks are left out.
    """
    record = await client.actions.play.reader.export_record(client, table_id)
    disposition = f'attachment; filename="{record.game}-{record.table_id}.json"'
    return client.send(format_record(record).encode(), JSON, {"Content-Disposition": disposition})

"""Following a table, or all of one's tables."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated

from fastapi import APIRouter, Header, Query, Response
from pydantic import StringConstraints

from service.actions.play.reading import Viewer
from service.api.play.table import TableUpdate
from service.model.instants import instant_of
from service.model.tables.log import Entry
from service.model.tables.table import Snapshot
from service.model.validation import MAX_INT, check_range
from service.rest.event_stream import EventStream, message
from service.rest.exchange import Client
from service.rest.operations import streaming
from service.rest.parameters import AfterEventAt, TableId
from service.rest.schemas import json_type

router = APIRouter(prefix="/v1", tags=["Streams"])

UPDATE = json_type(TableUpdate)
LAST_EVENT_ID = "Last-Event-ID"
# A version, and the time of its event in milliseconds since the epoch.
CheckedId = Annotated[str, StringConstraints(pattern=r"^[1-9][0-9]{0,9}@[0-9]{1,15}$")]


def _update(viewer: Viewer, snapshot: Snapshot, entries: list[Entry]) -> bytes:
    return message(UPDATE, TableUpdate.of(viewer, snapshot, entries))


def _resumable_update(viewer: Viewer, snapshot: Snapshot, entries: list[Entry]) -> bytes:
    version, _ = _last_event(snapshot, entries)
    return message(UPDATE, TableUpdate.of(viewer, snapshot, entries), str(version))


def _checked_update(viewer: Viewer, snapshot: Snapshot, entries: list[Entry]) -> bytes:
    version, at = _last_event(snapshot, entries)
    return message(UPDATE, TableUpdate.of(viewer, snapshot, entries), f"{version}@{at}")


def _last_event(snapshot: Snapshot, entries: list[Entry]) -> tuple[int, int]:
    """Return the version and time of the last event that an update gives or passes over."""
    # During a backlog the table is ahead of the events, and it is they that must not be missed.
    if entries:
        return entries[-1].version, entries[-1].at
    return snapshot.table.version, snapshot.table.updated_at


@router.get("/tables/{tableId}/stream", **streaming(UPDATE, 404, 409))
async def table_updates(
    client: Client,
    table_id: TableId,
    after_version: Annotated[
        int | None,
        Query(alias="afterVersion", description="The last event handled. If left out, none past."),
    ] = None,
    last_event_id: Annotated[
        int | CheckedId | None,
        Header(
            alias=LAST_EVENT_ID, description="Takes the place of `afterVersion` and `afterEventAt`."
        ),
    ] = None,
    after_event_at: AfterEventAt = None,
    check_history: Annotated[
        bool,
        Query(
            alias="checkHistory",
            description="Have each `id` name its event's time too, so that resuming from it "
            "works like `afterEventAt`.",
        ),
    ] = False,
) -> Response:
    """Sends the table at once, and again on every change, also after the game ends.

    Each message has the events since the one before, 200 at most, and its `id` is the version of
    the last. Events are never skipped, repeated or reordered.
    """
    at: int | None = instant_of(after_event_at) if after_event_at else None
    if last_event_id is not None:
        version, _, time = str(last_event_id).partition("@")
        after_version, at = int(version), int(time) if time else None
        check_range(LAST_EVENT_ID, after_version, 0, MAX_INT)
    present = _checked_update if check_history else _resumable_update
    updates = client.actions.updates.table.follow(
        client, table_id, after_version, present, after_event_at=at
    )
    return EventStream(client, updates)


@router.get("/me/tables/stream", **streaming(UPDATE, token=True))
async def my_table_updates(client: Client) -> Response:
    """Sends each of the viewer's open tables at once, and each joined later, then every change."""

    async def updates() -> AsyncGenerator[bytes, None]:
        await client.account()
        # A player with no tables gets no first message to start the response.
        yield b""
        async with aclosing(client.actions.updates.my_tables.follow(client, _update)) as followed:
            async for update in followed:
                yield update

    return EventStream(client, updates())

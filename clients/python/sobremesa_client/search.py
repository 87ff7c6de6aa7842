"""Quick match, from asking for a seat to the start of the game."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from sobremesa_client.errors import ApiError, ClosedError
from sobremesa_client.generated.types import GameTableFields, QuickMatchInput, Table

if TYPE_CHECKING:
    from sobremesa_client.client import Client

# How long a cancelled task tries to give up its seat.
_FAREWELL_SECONDS = 5


async def search(
    client: "Client",
    given: QuickMatchInput,
    give_up: asyncio.Event,
    on_waiting: Callable[[Table], object] | None,
) -> str | None:
    """See `Client.search`."""
    if give_up.is_set():
        return None
    searching = asyncio.create_task(_search(client, given, give_up, on_waiting))
    try:
        return await asyncio.shield(searching)
    except asyncio.CancelledError:
        give_up.set()
        with suppress(TimeoutError, ApiError, ClosedError):
            await asyncio.wait_for(searching, _FAREWELL_SECONDS)
        raise


async def _search(
    client: "Client",
    given: QuickMatchInput,
    give_up: asyncio.Event,
    on_waiting: Callable[[Table], object] | None,
) -> str | None:
    table = (await client.api.quick_match(**given))["table"]
    table_id = table["id"] if table else None
    while table_id:
        table = await _wait_at(client, table_id, give_up, on_waiting)
        table = table or await _leave(client, table_id)
        # A game that started without the player is not theirs.
        if table and table["status"] in ("PLAYING", "FINISHED") and table["mySeat"] is not None:
            return table_id
        table_id = table["movedToTableId"] if table else None
    if give_up.is_set():
        return None
    raise ApiError("WRONG_STATUS", "The search ended before a game started.")


async def _wait_at(
    client: "Client",
    table_id: str,
    give_up: asyncio.Event,
    on_waiting: Callable[[Table], object] | None,
) -> Table | None:
    """Returns the table once the player no longer waits there, or None if they give up."""
    async with client.table(table_id) as live:
        giving_up = asyncio.create_task(give_up.wait())
        giving_up.add_done_callback(lambda _: live.close())
        try:
            async for _ in live.changes():
                if not (table := live.table):
                    continue
                if table["status"] != "WAITING" or table["mySeat"] is None:
                    return table
                if on_waiting:
                    on_waiting(table)
        finally:
            giving_up.cancel()
    return None


async def _leave(client: "Client", table_id: str) -> GameTableFields | None:
    """Gives up the seat, or returns the table if the game has started or the player was moved."""
    try:
        await client.api.leave_table(tableId=table_id, onlyIfWaiting=True)
    except ApiError as error:
        if error.code != "WRONG_STATUS":
            raise
        return await client.api.table(id=table_id)
    return None

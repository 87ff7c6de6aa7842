"""The table as a reply."""

from collections.abc import Awaitable

from fastapi import Response

from service.api.play.table import GameTable, TablePage
from service.model.tables.table import Snapshot
from service.rest.exchange import RestCaller
from service.rest.schemas import json_type
from service.tables.refusals import require_visible

TABLE = json_type(GameTable)
TABLE_PAGE = json_type(TablePage)


async def table_reply(
    client: RestCaller, action: Awaitable[Snapshot], *, is_new: bool = False
) -> Response:
    snapshot = await action
    # A repeated request succeeds even if its sender has since left a private table.
    require_visible(snapshot.table, await client.viewer_id())
    location = f"/v1/tables/{snapshot.table.id}" if is_new else None
    return client.reply(TABLE, GameTable.of(await client.viewer(), snapshot), location)

"""The subscription to the lobby."""

import asyncio
from collections.abc import AsyncGenerator

from service.caller import Caller
from service.errors import ServiceError
from service.model.table import Snapshot
from service.paging import Page
from service.streams.stream import Stream
from service.tables.lobby import LobbyFilter, browse


async def follow_lobby(
    caller: Caller, wanted: LobbyFilter, first: int
) -> AsyncGenerator[Page[Snapshot], None]:
    """The first page, and again whenever it differs."""
    service = caller.service
    async with service.streams.open(await caller.viewer_id(), caller.token) as stream:
        try:
            await service.lobby_feed.watch(stream.wake)
            page = await browse(service, wanted, first, None)
            while True:
                yield page
                sent = _contents(page)
                while _contents(page) == sent:
                    await stream.wait()
                    page = await _shared_page(caller, stream, wanted, first)
        finally:
            service.lobby_feed.unwatch(stream.wake)


def _contents(page: Page[Snapshot]) -> list[tuple[str, int]]:
    return [(snapshot.table.id, snapshot.table.version) for snapshot in page.items]


async def _shared_page(
    caller: Caller, stream: Stream, wanted: LobbyFilter, first: int
) -> Page[Snapshot]:
    while True:
        shared = caller.service.lobby_feed.shared
        if (wanted, first) not in shared:
            shared[wanted, first] = asyncio.create_task(browse(caller.service, wanted, first, None))
        try:
            page: Page[Snapshot] = await asyncio.shield(shared[wanted, first])
        except ServiceError as error:
            shared.pop((wanted, first), None)
            await stream.outwait(error)
        else:
            return page

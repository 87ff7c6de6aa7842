"""The subscription to the lobby."""

import time
from collections.abc import AsyncGenerator
from functools import partial

from service.caller import Caller
from service.errors import ServiceError
from service.model.table import Snapshot
from service.paging import Page
from service.tables.lobby import LobbyFilter, browse


async def follow_lobby(
    caller: Caller, wanted: LobbyFilter, first: int
) -> AsyncGenerator[Page[Snapshot], None]:
    """The first page, and again whenever it differs."""
    service, feed = caller.service, caller.service.lobby_feed
    read = partial(browse, service, wanted, first, None)
    async with service.streams.open(await caller.viewer_id(), caller.token) as stream:
        try:
            await feed.watch(stream.wake)
            page, sent = await read(), None
            while True:
                read_at = time.monotonic()
                if (contents := [(s.table.id, s.table.version) for s in page.items]) != sent:
                    sent = contents
                    yield page
                await stream.wait()
                try:
                    page = await feed.read((wanted, first), read, since=read_at)
                except ServiceError as error:
                    await stream.outwait(error)
                    stream.wake()
        finally:
            feed.unwatch(stream.wake)

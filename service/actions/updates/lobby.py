"""The subscription to the lobby."""

import time
from collections.abc import AsyncGenerator, Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any

from service.actions.caller import Caller
from service.actions.play.reading import TableReader, Viewer
from service.actions.seating.lobby import Lobby, LobbyFilter
from service.actions.updates.cursor import T
from service.model.errors import ServiceError
from service.model.paging import Page
from service.model.tables.table import Snapshot
from service.runtime.lobby_feed import LobbyFeed
from service.runtime.subscribers import Subscribers


@dataclass(frozen=True)
class LobbyUpdates:
    lobby: Lobby
    feed: LobbyFeed
    reader: TableReader
    subscribers: Subscribers

    async def follow(
        self,
        caller: Caller,
        wanted: LobbyFilter,
        first: int,
        present: Callable[[Viewer, Page[Snapshot]], T],
    ) -> AsyncGenerator[T, None]:
        """Yield the lobby's first page at once, and again whenever it differs.

        Viewers who see it alike share what `present` makes of it.
        """
        feed, viewer = self.feed, await self.reader.viewer(caller)

        async def read() -> _SharedPage:
            page = await self.lobby.browse(wanted, first, None)
            return _SharedPage(Page([*map(feed.common_copy, page.items)], page.next_cursor))

        async with self.subscribers.open(viewer.player_id, caller.token) as subscriber:
            try:
                await feed.watch(subscriber.wake)
                page, sent = await read(), None
                while True:
                    read_at = time.monotonic()
                    if page.contents != sent:
                        sent = page.contents
                        yield page.shown_to(viewer, present)
                    await subscriber.wait()
                    try:
                        page = await feed.read((wanted, first), read, since=read_at)
                    except ServiceError as error:
                        await subscriber.pause_or_raise(error)
                        subscriber.wake()
            finally:
                feed.unwatch(subscriber.wake)


class _SharedPage:
    """One reading of the lobby, and what its watchers have made of it."""

    def __init__(self, page: Page[Snapshot]) -> None:
        tables = [snapshot.table for snapshot in page.items]
        self.contents = [(table.id, table.version) for table in tables], page.next_cursor
        self._page = page
        self._insiders = {player_id for table in tables for player_id in table.insider_ids()}
        self._shown: dict[Hashable, Any] = {}

    def shown_to(self, viewer: Viewer, present: Callable[[Viewer, Page[Snapshot]], T]) -> T:
        """Return what `present` makes of the page. All who are at none of its tables share it."""
        insider = viewer.player_id if viewer.player_id in self._insiders else None
        key = (present, insider, viewer.translator.language)
        if key not in self._shown:
            self._shown[key] = present(replace(viewer, player_id=insider), self._page)
        shown: T = self._shown[key]
        return shown

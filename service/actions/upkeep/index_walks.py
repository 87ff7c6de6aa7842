"""Brings what an earlier release stored into the operator's indexes."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from service.model.errors import FaultCode, ServiceError
from service.model.paging import Page
from service.pacing import in_pieces
from service.store.operator.table_index import TableIndex
from service.store.operator.walks import Walks
from service.store.players.name_index import NameIndex
from service.store.tables.table_store import TableStore

_DONE = "done"
_LONGEST_WAIT_SECONDS = 5


@dataclass
class IndexWalk:
    """One walk over everything of a kind. It keeps its place in Redis, so anyone can go on."""

    walks: Walks
    name: str
    next_ids: Callable[[str | None], Awaitable[Page[str]]]
    add: Callable[[Sequence[str]], Awaitable[None]]
    _is_done: bool = field(default=False, init=False)

    async def step(self) -> bool:
        """Take the walk one step further. Return False if it is over."""
        if self._is_done or (cursor := await self.walks.place(self.name)) == _DONE:
            self._is_done = True
            return False
        step = await self.next_ids(cursor)
        async for piece in in_pieces(step.items):
            await self.add(piece)
        await self.walks.note_place(self.name, step.next_cursor or _DONE)
        return step.next_cursor is not None

    async def finish(self) -> None:
        """Walk to the end, so that the index is whole, or refuse if that takes too long."""
        pause_at = time.monotonic() + _LONGEST_WAIT_SECONDS
        while await self.step():
            if time.monotonic() > pause_at:
                raise ServiceError(
                    FaultCode.UNAVAILABLE, "operator.indexing", retry_after_seconds=1
                )


def walk_of_tables(walks: Walks, tables: TableStore, index: TableIndex) -> IndexWalk:
    async def add(table_ids: Sequence[str]) -> None:
        stored = filter(None, (await tables.load_many(table_ids)).values())
        await asyncio.gather(*(index.add(snapshot.table) for snapshot in stored))

    return IndexWalk(walks, "index-walk", walks.table_ids, add)


def walk_of_players(walks: Walks, names: NameIndex) -> IndexWalk:
    async def add(player_ids: Sequence[str]) -> None:
        await asyncio.gather(*map(names.relist, player_ids))

    return IndexWalk(walks, "name-walk", walks.player_ids, add)

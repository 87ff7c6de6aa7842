"""What must follow a restore from a backup. Each step is safe to repeat."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Set
from dataclasses import dataclass

from service.actions.players.profiles import Profiles
from service.model.ids import erasure_mark
from service.model.paging import Page
from service.model.tables.table import Table
from service.runtime.committer import Committer
from service.store.operator.restore_mark import RestoreMark
from service.store.operator.walks import Walks
from service.store.redis.codec import UnknownRecordError
from service.store.seating.lobby import Listing, LobbyStore, lobby_indexes_of
from service.store.tables.table_codec import MissingRulesError
from service.store.tables.table_store import TableStore, skipping_unreadable
from service.tables.operator.unrating import is_to_be_rated, unrate

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Restoring:
    mark: RestoreMark
    walks: Walks
    tables: TableStore
    lobby: LobbyStore
    committer: Committer
    profiles: Profiles

    async def unrate_games(self) -> int:
        """If the data is marked as restored, make its open games unrated, and return how many."""
        restored_at = await self.mark.time()
        if restored_at is None:
            return 0
        count, is_complete = 0, True
        async for table_id in _all_of(self.walks.table_ids):
            with skipping_unreadable(table_id):
                try:
                    count += await self._unrate(table_id, restored_at)
                except MissingRulesError as error:
                    is_complete &= not error.is_open
                except UnknownRecordError:
                    is_complete = False
        # Otherwise the mark stays for a process that hosts the other games.
        if is_complete:
            await self.mark.clear()
        logger.info("Restored games are no longer rated", extra={"tables": count})
        return count

    async def erase_again(self, marks: Set[str]) -> int:
        """Erase the players with these marks whom the restore brought back, and count them."""
        # Another backup may be restored later, and hold those whom this one lacks.
        for mark in marks:
            await self.profiles.erasures.note(mark)
        count = 0
        async for player_id in _all_of(self.walks.player_ids):
            if erasure_mark(player_id) in marks:
                count += await self.profiles.erase_player(player_id)
        return count

    async def _unrate(self, table_id: str, restored_at: int) -> bool:
        reading = await self.tables.read(table_id)
        table = reading.snapshot.table if reading else None
        if table is None or table.created_at > restored_at or not is_to_be_rated(table):
            return False
        await self._relist(table)
        await self.committer.change(table_id, unrate)
        return True

    async def _relist(self, table: Table) -> None:
        """Correct the table's entries in the lobby, which say whether it is rated."""
        listing = Listing.of(table)
        for index in lobby_indexes_of(table):
            # The commit lists it for an unrated quick match.
            if index == table.status:
                await self.lobby.add(index, listing._replace(rated=False))
            await self.lobby.remove(index, listing)


async def _all_of(walk: Callable[[str | None], Awaitable[Page[str]]]) -> AsyncIterator[str]:
    cursor = None
    while True:
        step = await walk(cursor)
        for item in step.items:
            yield item
        if (cursor := step.next_cursor) is None:
            return

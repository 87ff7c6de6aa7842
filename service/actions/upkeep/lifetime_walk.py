"""Gives all that is stored the lifetimes that this release and its settings call for.

A commit sets its table's lifetime, but most tables see no more commits. So a worker that starts
with other lifetimes than were last applied walks over everything. Each step is safe to repeat.
"""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial

from service.actions.players.player_tables import PlayerTables
from service.model.catalogue import Catalogue
from service.model.ids import fingerprint
from service.model.players.player import Account
from service.model.settings import Settings
from service.model.tables.table import Snapshot, days_to_ms
from service.store.operator.table_index import TableIndex
from service.store.operator.walks import Walks
from service.store.players.player_store import PlayerStore
from service.store.results.ratings import RatingStore
from service.store.safety.bans import BanStore
from service.store.tables.table_store import TableStore, skipping_unreadable
from service.tables import lifetimes
from service.tables.players.renaming import erase_person

logger = logging.getLogger(__name__)

# The walk deletes no table sooner than this, so that a mistaken setting can be undone.
NOTICE_MS = days_to_ms(1)

# A stage takes a step from a cursor, and returns the next cursor or None at its end.
_Stage = Callable[[str | None], Awaitable[str | None]]


@dataclass
class LifetimeWalk:
    walks: Walks
    tables: TableStore
    index: TableIndex
    players: PlayerStore
    player_tables: PlayerTables
    ratings: RatingStore
    bans: BanStore
    catalogue: Catalogue
    settings: Settings
    # A worker walks only once, so that two with different settings do not undo each other for ever.
    _is_done: bool = field(default=False, init=False)

    async def step(self) -> bool:
        """Take the walk one step further. Return False if it is over."""
        if self._is_done:
            return False
        games = sorted(game.key for game in self.catalogue)
        stages: list[_Stage] = [self._tables, self._players]
        stages += (partial(self._ratings, game) for game in games)
        # Tables of other games cannot be read here, so other catalogues have walks of their own.
        walk = f"lifetime-walk:{fingerprint(' '.join(games))[:16]}"
        wanted = str(self.settings.finished_table_days)
        applied, number, cursor = (await self.walks.place(walk) or "  ").split(" ")
        stage, cursor = (int(number), cursor) if applied == wanted else (0, "")
        if stage == len(stages):
            self._is_done = True
            return False
        cursor = await stages[stage](cursor or None) or ""
        stage += not cursor
        await self.walks.note_place(walk, f"{wanted} {stage} {cursor}")
        if stage == len(stages):
            logger.info("Every stored table and player has its lifetime")
        return True

    async def _tables(self, cursor: str | None) -> str | None:
        step = await self.walks.table_ids(cursor)
        for snapshot in filter(None, (await self.tables.load_many(step.items)).values()):
            with skipping_unreadable(snapshot.table.id):
                await self._settle(snapshot)
        return step.next_cursor

    async def _settle(self, snapshot: Snapshot) -> None:
        """Set a table's lifetime, and make sure that the erasure of its people will reach it.

        Release 1.1 dropped a player's older tables from their list, and let guests expire unerased.
        """
        table = snapshot.table
        expires_at = lifetimes.expires_at(table, self.settings)
        await self.tables.set_lifetime(snapshot, expires_at, NOTICE_MS)
        await self.index.add(table)
        for person in dict.fromkeys(table.players):
            await self.player_tables.memberships.add_as_closed(
                person.id, table.id, table.created_at
            )
            if await self.players.find_unless_closed(person.id) is None:
                erase = partial(erase_person, account=Account(person, b""))
                await self.player_tables.edit_each([table.id], erase)

    async def _players(self, cursor: str | None) -> str | None:
        step = await self.walks.player_ids(cursor)
        for player_id in step.items:
            await self.players.stop_expiry(player_id)
        return step.next_cursor

    async def _ratings(self, game: str, cursor: str | None) -> str | None:
        """Take off the leaderboards the guests whom Redis expired, and those whom 1.1 banned."""
        step = await self.walks.rated_player_ids(game, cursor)
        for player_id in step.items:
            if await self.players.find(player_id) is None:
                await self.ratings.forget(game, player_id)
            elif await self.bans.find(player_id):
                await self.ratings.withhold(game, player_id)
        return step.next_cursor

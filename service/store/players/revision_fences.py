"""Keeps a commit that is under way from naming a player who has been renamed or erased since.

A commit notes its table with each player whom it brings in, and learns their revision. A rename, a
ban or an erasure raises the revision, and then puts a fence in the slot of each noted table before
it visits them. So a commit either lands before the fence and is visited, or is sent back to look at
the player again.
"""

import asyncio
from typing import NamedTuple

from service.model.players.player import Person
from service.store import keys
from service.store.players.player_store import person_of
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

# Far longer than a commit can be under way.
FENCE_LIFETIME_MS = 3_600_000

_NOTE = load_script(__file__, "fence_note")
_FENCE = load_script(__file__, "fence_raise")


class NotedPlayer(NamedTuple):
    """A player, as they were when a table was noted with them."""

    person: Person
    revision: int
    is_closed: bool
    is_banned: bool


class RevisionFences:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def note(self, player_id: str, table_id: str, until: int) -> NotedPlayer | None:
        """Note the table with the player until a time. Return None if they are gone."""
        found = await self._connection.run(
            _NOTE, [keys.player(player_id), keys.arrivals(player_id)], [table_id, until]
        )
        if not found:
            return None
        *shown, revision, closed, ban = found
        person = person_of(player_id, shown)
        return NotedPlayer(person, int(revision or 0), bool(closed), bool(ban)) if person else None

    async def fence(self, player_id: str, revision: int) -> list[str]:
        """Stop the commits that know only an earlier revision, and return the noted tables."""
        noted = await self._connection.call("ZRANGE", keys.arrivals(player_id), 0, -1)
        table_ids = [table_id.decode() for table_id in noted]
        fences = {keys.fence(table_id, player_id) for table_id in table_ids}
        await asyncio.gather(
            *(self._connection.run(_FENCE, [key], [revision, FENCE_LIFETIME_MS]) for key in fences)
        )
        return table_ids

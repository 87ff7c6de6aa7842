"""Goes through all players. It needs no index, so no name is stored anywhere else."""

import asyncio
from typing import NamedTuple

from service.model.paging import Page
from service.model.players.player import Person
from service.store import keys
from service.store.players.player_store import PERSON_FIELDS, person_of
from service.store.redis.connection import Connection
from service.store.redis.scanning import scan_step

_READS_AT_ONCE = 100


class Candidate(NamedTuple):
    person: Person
    is_banned: bool


class PlayerSearch:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def step(self, cursor: str | None, count: int) -> Page[Candidate]:
        """Return the players among the next `count` or so keys."""
        found = await scan_step(self._connection, keys.EVERY_PLAYER, cursor, count)
        candidates: list[Candidate | None] = []
        for start in range(0, len(found.items), _READS_AT_ONCE):
            batch = found.items[start : start + _READS_AT_ONCE]
            candidates += await asyncio.gather(*map(self._read, batch))
        return Page(list(filter(None, candidates)), found.next_cursor)

    async def _read(self, key: str) -> Candidate | None:
        ban, *fields = await self._connection.call("HMGET", key, "ban", *PERSON_FIELDS)
        player_id = key.partition("{")[2].removesuffix("}")
        person = person_of(player_id, fields)
        return Candidate(person, ban is not None) if person else None

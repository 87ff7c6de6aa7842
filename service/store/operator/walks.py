"""Walks over all that is stored. Each keeps its place in Redis, so any process can resume it."""

from service.model.paging import Page
from service.store import keys
from service.store.redis.connection import Connection
from service.store.redis.scanning import KEYS_PER_STEP, scan_step
from service.store.redis.scripts import load_script

_NOTE = load_script(__file__, "walk_note")


class Walks:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def place(self, walk: str) -> str | None:
        stored = await self._connection.call("GET", keys.operator(walk))
        return str(stored.decode()) if stored else None

    async def note_place(self, walk: str, place: str) -> None:
        await self._connection.run(_NOTE, [keys.operator(walk)], [place])

    async def table_ids(self, cursor: str | None) -> Page[str]:
        found = await scan_step(self._connection, keys.EVERY_TABLE, cursor)
        return Page([key.rpartition(":")[2] for key in found.items], found.next_cursor)

    async def player_ids(self, cursor: str | None) -> Page[str]:
        found = await scan_step(self._connection, keys.EVERY_PLAYER, cursor)
        return Page([key.partition("{")[2][:-1] for key in found.items], found.next_cursor)

    async def rated_player_ids(self, game: str, cursor: str | None) -> Page[str]:
        place, flat = await self._connection.call(
            "HSCAN", keys.ratings(game), cursor or 0, "COUNT", KEYS_PER_STEP
        )
        return Page([each.decode() for each in flat[::2]], place.decode() if int(place) else None)

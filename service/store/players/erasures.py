"""A mark of each player who was erased, so that a restore need not bring them back."""

from collections.abc import AsyncIterator

from service.model.tables.table import days_to_ms
from service.store import keys
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

LIFETIME_MS = days_to_ms(366)
_PAGE_SIZE = 1000

_NOTE = load_script(__file__, "erasure_note")


class ErasureStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def note(self, mark: str) -> None:
        await self._connection.run(_NOTE, [keys.ERASURES], [mark, LIFETIME_MS])

    async def latest(self) -> int:
        """Return the time of the latest note, which every note raises, or 0."""
        found = await self._connection.call("ZRANGE", keys.ERASURES, -1, -1, "WITHSCORES")
        return int(found[1]) if found else 0

    async def marks(self) -> AsyncIterator[str]:
        after, page = 0, ("BYSCORE", "LIMIT", 0, _PAGE_SIZE, "WITHSCORES")
        while found := await self._connection.call(
            "ZRANGE", keys.ERASURES, f"({after}", "+inf", *page
        ):
            for mark in found[::2]:
                yield mark.decode()
            after = int(found[-1])

"""The mark that the data came from a backup, and that its games are still to be made unrated."""

from service.store import keys
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

_KEY = keys.operator("restored")
_SET = load_script(__file__, "restore_mark")


class RestoreMark:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def set(self) -> None:
        """Mark all the tables that exist now as brought back."""
        await self._connection.run(_SET, [_KEY], [])

    async def time(self) -> int | None:
        stored = await self._connection.call("GET", _KEY)
        return int(stored) if stored else None

    async def clear(self) -> None:
        await self._connection.call("DEL", _KEY)

"""The games that each player has aborted in the last hour."""

from service.model.instants import format_instant
from service.store import keys
from service.store.redis import scored_lists
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

_HOUR_MS = 3_600_000

_COUNT = load_script(__file__, "abort_count")


class AbortStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def count(self, player_id: str, table_id: str, most: int) -> int:
        """Count an abort and return 0, or return the milliseconds until there is room for it."""
        return int(
            await self._connection.run(_COUNT, [_key(player_id)], [table_id, most, _HOUR_MS])
        )

    async def forgive(self, player_id: str, table_id: str) -> None:
        await self._connection.call("ZREM", _key(player_id), table_id)

    async def export(self, player_id: str) -> object:
        aborts = await scored_lists.newest_first(self._connection, _key(player_id))
        return [{"tableId": table_id, "abortedAt": format_instant(at)} for table_id, at in aborts]

    async def erase(self, player_id: str) -> None:
        await self._connection.call("DEL", _key(player_id))


def _key(player_id: str) -> str:
    return f"{keys.player(player_id)}:aborts"

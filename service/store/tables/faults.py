"""The latest exception that each table's rules threw, kept for the operator."""

from service.model.ids import is_table_id
from service.model.tables.table import days_to_ms
from service.store import keys
from service.store.redis import codec
from service.store.redis.connection import Connection
from service.tables.play.records import GameRecord

_LIFETIME_MS = days_to_ms(7)


class FaultStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def keep(self, record: GameRecord) -> None:
        data = codec.encode("fault", record)
        await self._connection.call("SET", _key(record.table_id), data, "PX", _LIFETIME_MS)

    async def find(self, table_id: str) -> GameRecord | None:
        data = await self._connection.call("GET", _key(table_id)) if is_table_id(table_id) else None
        return codec.decode(data, "fault", GameRecord) if data else None


def _key(table_id: str) -> str:
    return f"{keys.table(table_id)}:fault"

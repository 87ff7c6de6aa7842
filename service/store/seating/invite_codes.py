"""The codes that lead to waiting tables."""

from service.store import keys
from service.store.redis.connection import Connection


class InviteCodeStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def reserve(self, code: str, table_id: str, lifetime_ms: int) -> bool:
        """Point an invite code at a table. Return False if it belongs to another."""
        holder = await self._connection.call(
            "SET", keys.invite(code), table_id, "NX", "GET", "PX", lifetime_ms
        )
        return holder in (None, table_id.encode())

    async def invited_table(self, code: str) -> str | None:
        table_id = await self._connection.call("GET", keys.invite(code))
        return str(table_id.decode()) if table_id else None

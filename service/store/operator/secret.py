"""The secret from which the ids of an operator's tables are derived. It outlasts their keys."""

import secrets

from service.store import keys
from service.store.redis.connection import Connection


class OperatorSecret:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def read(self) -> bytes:
        """Return the secret, making it if this is its first use."""
        fresh = secrets.token_bytes()
        stored = await self._connection.call("SET", keys.operator("secret"), fresh, "NX", "GET")
        return bytes(stored or fresh)

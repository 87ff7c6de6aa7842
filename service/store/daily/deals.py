"""Each day's deal, which the day's first try makes."""

from service.model.daily import Deal, forgotten_at
from service.store import keys
from service.store.redis import codec
from service.store.redis.connection import Connection


class DealStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def find(self, game: str, day: int) -> Deal | None:
        stored = await self._connection.call("GET", keys.daily(game, day, "deal"))
        return codec.decode(stored, "daily_deal", Deal) if stored else None

    async def settle(self, game: str, day: int, offered: Deal) -> Deal:
        """Return the day's deal, which is the one offered if it has none yet."""
        key, data = keys.daily(game, day, "deal"), codec.encode("daily_deal", offered)
        stored = await self._connection.call(
            "SET", key, data, "NX", "GET", "PXAT", forgotten_at(day)
        )
        return codec.decode(stored, "daily_deal", Deal) if stored else offered

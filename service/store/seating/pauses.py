"""The games for which the operator has stopped new tables."""

import msgspec

from service.model.operator.pause import Pause
from service.store import keys
from service.store.redis.connection import Connection

_KEY = keys.operator("pauses")
_EVERY_GAME = "*"


class PauseStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def put(self, pause: Pause) -> None:
        encoded = msgspec.json.encode(pause)
        await self._connection.call("HSET", _KEY, pause.game or _EVERY_GAME, encoded)

    async def remove(self, game: str | None) -> None:
        await self._connection.call("HDEL", _KEY, game or _EVERY_GAME)

    async def read(self) -> list[Pause]:
        """Return each game's own pause, by key, and then the pause of every game."""
        stored = await self._connection.call("HVALS", _KEY)
        pauses = (msgspec.json.decode(each, type=Pause) for each in stored)
        return sorted(pauses, key=lambda pause: (pause.game is None, pause.game))

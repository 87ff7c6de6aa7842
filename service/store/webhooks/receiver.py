"""What the receiver of webhooks has asked of all workers: to pause, or to stop."""

from typing import NamedTuple

from service.model import ids
from service.model.settings import Settings
from service.store import keys
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

_READ = load_script(__file__, "receiver_read")
_PAUSE = load_script(__file__, "receiver_pause")


class Wishes(NamedTuple):
    is_gone: bool
    pause_ms: int


class ReceiverStore:
    """Keeps each wish with a hash of the URL that made it, so that a new URL starts afresh."""

    def __init__(self, connection: Connection, settings: Settings) -> None:
        self._connection = connection
        self._receiver = ids.fingerprint(str(settings.webhook_url))

    async def wishes(self) -> Wishes:
        is_gone, pause_ms = await self._connection.run(
            _READ, [keys.RECEIVER_GONE, keys.RECEIVER_PAUSE], [self._receiver]
        )
        return Wishes(bool(is_gone), pause_ms)

    async def pause(self, milliseconds: int) -> None:
        await self._connection.run(_PAUSE, [keys.RECEIVER_PAUSE], [self._receiver, milliseconds])

    async def mark_gone(self) -> None:
        await self._connection.call("SET", keys.RECEIVER_GONE, self._receiver)

    async def resume(self) -> None:
        await self._connection.call("DEL", keys.RECEIVER_GONE)

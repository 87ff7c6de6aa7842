"""When each player may lapse. Using a token leaves the list alone: a worker looks, and puts off."""

from service.store import keys
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

# An erasure that has not ended after this long is taken up by a worker.
ERASURE_LEASE_MS = 600_000

_NOTE = load_script(__file__, "lapse_note")
_CLAIM = load_script(__file__, "lapse_claim")
_CHECK = load_script(__file__, "lapse_check")


class LapseStore:
    def __init__(self, connection: Connection, lifetime_ms: int) -> None:
        self._connection = connection
        self._lifetime_ms = lifetime_ms

    async def look_in(self, player_id: str, delay_ms: int) -> None:
        """Have a worker look at the player after so long."""
        await self._connection.run(_NOTE, [keys.LAPSES], [player_id, delay_ms])

    async def claim(self) -> str | None:
        """Return a player who is due to be looked at, and keep other workers off them a while."""
        player_id = await self._connection.run(_CLAIM, [keys.LAPSES], [ERASURE_LEASE_MS])
        return str(player_id.decode()) if player_id else None

    async def time_left(self, player_id: str) -> int:
        """Return for how many milliseconds the player is sure to stay; 0 if they are to go."""
        key = keys.player(player_id)
        return int(await self._connection.run(_CHECK, [key], [self._lifetime_ms]))

    async def forget(self, player_id: str) -> None:
        await self._connection.call("ZREM", keys.LAPSES, player_id)

"""The nodes' pulse, and the outages that its silences show."""

import asyncio

import msgspec

from service.model import outages
from service.model.errors import unavailable
from service.model.outages import Outage, Uptime
from service.model.tables.table import days_to_ms
from service.store import keys
from service.store.redis.clock import Clock
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

_BEAT = load_script(__file__, "pulse_beat")
_READ = load_script(__file__, "pulse_read")
_PROBE = load_script(__file__, "pulse_probe")

_RULES = msgspec.json.encode(
    {
        "longest_silence": outages.LONGEST_SILENCE_MS,
        "least_grace": outages.LEAST_GRACE_MS,
        "most_grace": outages.MOST_GRACE_MS,
        "outages_kept": 1000,
        # Other pulses wait for no disk, so a crash of Redis seems up to this much longer.
        "save_every": 5000,
        "lifetime": days_to_ms(365),
    }
)


class PulseStore:
    def __init__(self, connection: Connection, clock: Clock, *, is_cluster: bool) -> None:
        self._connection = connection
        self._clock = clock
        self._is_cluster = is_cluster
        # As last read. A node reads it with every pulse, so showing a table need not.
        self.uptime = Uptime()

    async def read(self) -> Uptime:
        """Return the uptime as it is now, and keep it as `uptime`."""
        known = self.uptime.outages
        newest = b"%d:%d" % known[-1] if known else b""
        now, last, *changed = await self._connection.run(_READ, keys.PULSE, [newest])
        self._clock.observe(now)
        if changed:
            known = tuple(Outage(*map(int, text.split(b":"))) for text in changed[0])
        self.uptime = Uptime(last or None, known)
        return self.uptime

    async def beat(self) -> None:
        """Record a pulse, or fail as unavailable if some table could not take a move now."""
        if self._is_cluster:
            await self._probe_cluster()
        await self._connection.run(_BEAT, keys.PULSE, [_RULES])

    async def _probe_cluster(self) -> None:
        # A move also needs its player's keys, which may be on any shard.
        if not await self._connection.is_writable():
            raise unavailable()
        await asyncio.gather(
            *(self._connection.run(_PROBE, keys.probe(p), []) for p in range(keys.PARTITIONS))
        )

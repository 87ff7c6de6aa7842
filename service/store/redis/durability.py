"""Tells whether Redis may throw our data away. It reads only INFO, since hosts forbid CONFIG."""

import asyncio
from enum import StrEnum
from typing import NamedTuple

from service.model.errors import ServiceError
from service.store.redis.client.topology import parse_info, replica_lags
from service.store.redis.connection import CommandError, Connection


class Risk(StrEnum):
    EVICTION = "eviction"
    NO_COPY = "no_copy"


class Durability(NamedTuple):
    """What one primary says of itself."""

    # A key that leads to it.
    key: str
    # None where the server does not tell.
    eviction_policy: str | None
    has_journal: bool | None
    replicas: int

    @property
    def risks(self) -> list[Risk]:
        found = {
            Risk.EVICTION: self.eviction_policy not in (None, "noeviction"),
            Risk.NO_COPY: self.has_journal is False and not self.replicas,
        }
        return [risk for risk, is_there in found.items() if is_there]


async def read_durability(connection: Connection) -> list[Durability]:
    """Ask each primary, and leave out those that do not answer."""

    async def read(key: str) -> Durability | None:
        try:
            info = parse_info(await connection.ask_beside(key, "INFO"))
        except (ServiceError, CommandError):
            return None
        has_journal = info["aof_enabled"] == "1" if "aof_enabled" in info else None
        return Durability(key, info.get("maxmemory_policy"), has_journal, len(replica_lags(info)))

    primaries = await asyncio.gather(*map(read, await connection.key_on_each_primary()))
    return [primary for primary in primaries if primary]

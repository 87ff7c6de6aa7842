"""Defines what a connection needs from any topology, and the simplest one: a lone server."""

import asyncio
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from service.store.redis.client.dialer import Dialer
from service.store.redis.client.failures import FAILURES, ReplacedError, UnusableError
from service.store.redis.client.url import Address

Argument = str | bytes | int | float

PROBE_KEY = "sm:probe"
RETRY_SECONDS = 0.2


class Topology(ABC):
    """Knows which server holds a key, and sends commands to it."""

    is_sharded = False

    def __init__(self, dialer: Dialer) -> None:
        self._dialer = dialer

    @abstractmethod
    async def locate(self, key: Argument | None) -> Address:
        """Return the primary that holds `key`. With no key, keep to one that works."""

    @abstractmethod
    async def execute(self, key: Argument | None, command: Sequence[Argument]) -> Any:
        """Send a command once to the primary that holds `key`, and return its raw reply."""

    @abstractmethod
    async def close(self) -> None:
        """Close every connection."""

    async def owner(self, key: str | None) -> Address:
        """Do as `locate` does, but fail if no server is known to hold `key`."""
        return await self.locate(key)

    def look_again(self) -> None:  # noqa: B027
        """Take note that a slot has moved."""

    def doubt(self, address: Address) -> None:
        """Take note that a server failed in a way that a failover would explain."""
        self._dialer.renew(address)

    async def probe_keys(self) -> list[str]:
        """Return one unused key on each primary."""
        return [PROBE_KEY]

    async def probe_key_on(self, address: Address) -> str:
        """Return an unused key that this primary holds."""
        for key in await self.probe_keys():
            if await self.locate(key) == address:
                return key
        raise ReplacedError

    async def is_still_primary(self, address: Address) -> bool:
        """Tell whether a server that has lost a replica is safe to go on writing to.

        A Cluster's shard refuses writes by itself once it is deposed or cut off.
        """
        return True


class LoneServer(Topology):
    """Sends every command to one server."""

    def __init__(self, dialer: Dialer, address: Address) -> None:
        super().__init__(dialer)
        self.address = address
        self._client = dialer.client(address)

    async def locate(self, key: Argument | None) -> Address:
        return self.address

    async def execute(self, key: Argument | None, command: Sequence[Argument]) -> Any:
        return await self._client.execute_command(*command)  # type: ignore[no-untyped-call]

    async def close(self) -> None:
        with suppress(*FAILURES):
            await self._client.aclose()


class WatchedTopology(Topology):
    """Discovers its servers at the first call, and again on a timer."""

    refresh_seconds: float

    def __init__(self, dialer: Dialer) -> None:
        super().__init__(dialer)
        self._failure: Exception = UnusableError("the connection was closed")
        self._is_known = False
        self._tried = asyncio.Event()
        self._is_due = asyncio.Event()
        self._watcher: asyncio.Task[None] | None = None

    async def close(self) -> None:
        if self._watcher:
            self._watcher.cancel()
            await asyncio.wait([self._watcher])
        self._tried.set()

    def look_again(self) -> None:
        self._is_due.set()

    @abstractmethod
    async def _discover(self) -> None:
        """Find out which servers are the primaries now."""

    async def _wait_until_known(self) -> None:
        """Wait for the first discovery, and raise its failure if none has succeeded yet."""
        if self._is_known:
            return
        if not (self._watcher or self._tried.is_set()):
            self._watcher = asyncio.create_task(self._watch())
        await self._tried.wait()
        if not self._is_known:
            # Thousands of callers may share one failure, and each raise lengthens its traceback.
            raise self._failure.with_traceback(None)

    async def _watch(self) -> None:
        while True:
            self._is_due.clear()
            try:
                await self._discover()
                self._is_known = True
            except FAILURES as failure:
                self._failure = failure
            self._tried.set()
            pause = self.refresh_seconds if self._is_known else RETRY_SECONDS
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await self._is_due.wait()


def parse_info(reply: bytes) -> dict[str, str]:
    """Turn the reply to INFO into its fields."""
    lines = reply.decode(errors="replace").splitlines()
    return dict(line.split(":", 1) for line in lines if ":" in line)


def replica_lags(info: dict[str, str]) -> list[int]:
    """Return the seconds since each replica reported, without those that await their copy."""
    replicas = (
        dict(re.findall(r"(\w+)=([^,]*)", fields))
        for name, fields in info.items()
        if re.fullmatch(r"slave\d+", name)
    )
    return [int(each.get("lag", 0)) for each in replicas if each.get("state") == "online"]

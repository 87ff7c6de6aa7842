"""Follows the primary that Sentinels name.

redis-py's own Sentinel client believes the first Sentinel that answers, and asks again only when
a connection breaks, so it would go on writing to a deposed primary that is still up.
"""

import asyncio
from collections.abc import Sequence
from typing import Any

from redis import exceptions

from service.model.settings import Settings
from service.store.redis.client.dialer import Dialer
from service.store.redis.client.failures import FAILURES, UnusableError
from service.store.redis.client.topology import Argument, LoneServer, WatchedTopology, parse_info
from service.store.redis.client.url import Address


class SentinelGroup(WatchedTopology):
    """Sends every command to the server that a Sentinel names and that says it is a primary."""

    # A deposed primary goes on taking writes, which no replica confirms: leave it promptly.
    refresh_seconds = 0.4

    def __init__(self, dialer: Dialer, addresses: Sequence[Address], settings: Settings) -> None:
        super().__init__(dialer)
        self._name = settings.redis_sentinel_name
        self._sentinels = [LoneServer(dialer.for_sentinels(settings), each) for each in addresses]
        self._primary: LoneServer | None = None

    async def locate(self, key: Argument | None) -> Address:
        return (await self._current_primary()).address

    async def execute(self, key: Argument | None, command: Sequence[Argument]) -> Any:
        return await (await self._current_primary()).execute(key, command)

    async def is_still_primary(self, address: Address) -> bool:
        # A primary that is cut off with a few Sentinels never hears that it was deposed.
        asked = map(self._ask_for_primary, self._sentinels)
        named = await asyncio.gather(*asked, return_exceptions=True)
        return 2 * named.count(address) >= len(named)

    async def close(self) -> None:
        await super().close()
        servers = filter(None, [self._primary, *self._sentinels])
        await asyncio.gather(*(server.close() for server in servers))

    async def _current_primary(self) -> LoneServer:
        await self._wait_until_known()
        assert self._primary
        return self._primary

    async def _discover(self) -> None:
        failures: list[Exception] = []
        for sentinel in list(self._sentinels):
            try:
                return await self._follow(await self._ask_for_primary(sentinel))
            except FAILURES as failure:
                failures.append(failure)
                self._sentinels.remove(sentinel)
                self._sentinels.append(sentinel)
        # A server that answered tells the operator more than one that is down.
        raise min(failures, key=lambda failure: isinstance(failure.__cause__, OSError))

    async def _ask_for_primary(self, sentinel: LoneServer) -> Address:
        try:
            reply = await sentinel.execute(
                None, ("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._name)
            )
        except exceptions.NoPermissionError:
            raise UnusableError(
                "its Sentinels' user needs the right +sentinel|get-master-addr-by-name"
            ) from None
        except exceptions.AuthenticationError:
            raise UnusableError(
                "its Sentinels need the right SOBREMESA_REDIS_SENTINEL_PASSWORD, "
                "and SOBREMESA_REDIS_SENTINEL_USERNAME if they have users"
            ) from None
        except exceptions.ResponseError:
            raise UnusableError("it is not a Sentinel") from None
        if reply is None:
            raise UnusableError(f"its Sentinels know no primary named {self._name}")
        return Address(reply[0].decode(), int(reply[1]))

    async def _follow(self, address: Address) -> None:
        """Make `address` the primary if it agrees that it is one, and leave the former."""
        if self._primary and self._primary.address == address:
            return await _confirm_role(self._primary)
        named = LoneServer(self._dialer, address)
        unwanted: LoneServer | None = named
        try:
            await _confirm_role(named)
            unwanted, self._primary = self._primary, named
        finally:
            if unwanted:
                await unwanted.close()


async def _confirm_role(server: LoneServer) -> None:
    # ROLE would do, but it is among the dangerous commands that a restricted user lacks.
    if parse_info(await server.execute(None, ("INFO", "replication"))).get("role") != "master":
        raise UnusableError(f"its Sentinels name {server.address}, which is a replica")

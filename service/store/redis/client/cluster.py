"""Reaches a Cluster through redis-py's RedisCluster."""

import itertools
import random
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from redis import exceptions
from redis.asyncio.cluster import ClusterNode, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from service.store.redis.client.dialer import UNLIMITED, Dialer, within
from service.store.redis.client.failures import FAILURES, UnusableError
from service.store.redis.client.topology import PROBE_KEY, Argument, WatchedTopology
from service.store.redis.client.url import Address

SHORTEST_REFRESH_SECONDS = 0.25


class Cluster(WatchedTopology):
    """Sends each command to its key's shard. RedisCluster follows redirections and failovers."""

    is_sharded = True
    # The timer finds what no failed call would: a shard that has left, but still answers.
    refresh_seconds = 5

    def __init__(self, dialer: Dialer, addresses: Sequence[Address]) -> None:
        super().__init__(dialer)
        self._client = _cluster_client(dialer, addresses)
        # The shard that takes the commands without a key, and the plain subscriptions.
        self._home: ClusterNode | None = None

    async def locate(self, key: Argument | None) -> Address:
        return _address_of(await self._shard_for(key))

    async def owner(self, key: str | None) -> Address:
        if key is None:
            return await self.locate(None)
        await self._wait_until_known()
        shard = self._client.get_node_from_key(key)
        assert shard, "only a replica may be absent"
        return _address_of(shard)

    async def execute(self, key: Argument | None, command: Sequence[Argument]) -> Any:
        shard = await self._shard_for(key)
        # After a failure, a command first waits while the client asks shard after shard for news.
        return await within(
            2 * self._dialer.timeout, self._client.execute_command(*command, target_nodes=shard)
        )

    def doubt(self, address: Address) -> None:
        super().doubt(address)
        # The call may have failed on a connection of ours, of which RedisCluster knows nothing.
        self.look_again()
        others = [shard for shard in self._client.get_primaries() if _address_of(shard) != address]
        if others and self._home not in others:
            self._home = random.choice(others)

    async def probe_keys(self) -> list[str]:
        await self._wait_until_known()
        owners = self._client.nodes_manager.slots_cache
        unprobed = {primary.name for primary, *_ in owners.values()}
        keys = []
        for number in itertools.takewhile(lambda _: unprobed, itertools.count()):
            key = f"{PROBE_KEY}:{number}"
            if (owner := owners.get(self._client.keyslot(key))) and owner[0].name in unprobed:
                unprobed.remove(owner[0].name)
                keys.append(key)
        return keys

    async def close(self) -> None:
        await super().close()
        with suppress(*FAILURES):
            await self._client.aclose()

    async def _shard_for(self, key: Argument | None) -> ClusterNode:
        await self._wait_until_known()
        if key is not None:
            # The home shard will say where an unknown slot is, or that the Cluster is down.
            with suppress(exceptions.SlotNotCoveredError):
                if shard := self._client.get_node_from_key(key):  # type: ignore[arg-type]
                    return shard
        shards = self._client.get_primaries()
        if not shards:
            raise UnusableError("its Cluster has no slots assigned")
        if self._home is None or self._home not in shards:
            # At random, so that the processes' subscriptions spread over the shards.
            self._home = random.choice(shards)
        return self._home

    async def _discover(self) -> None:
        try:
            if self._is_known:
                await self._client.nodes_manager.initialize()
            else:
                await self._client.initialize()
        except IndexError:
            # That is how redis-py fails on a Cluster with no primary.
            raise UnusableError("its Cluster has no slots assigned") from None


class _GrowingRedisCluster(RedisCluster):
    """Follows an ASK to a new shard. RedisCluster knows only shards that already own a slot."""

    def get_node(
        self, host: str | None = None, port: int | None = None, node_name: str | None = None
    ) -> ClusterNode | None:
        node = super().get_node(host, port, node_name)
        if node is None and host and port:
            node = ClusterNode(host, port, **self.connection_kwargs)
            self.nodes_manager.set_nodes(self.nodes_manager.nodes_cache, {node.name: node})
        return node


def _cluster_client(dialer: Dialer, addresses: Sequence[Address]) -> RedisCluster:
    client = _GrowingRedisCluster(
        startup_nodes=[ClusterNode(host, port or 0) for host, port in addresses],
        # The URL's names may still lead to the Cluster when all its addresses have changed.
        dynamic_startup_nodes=False,
        require_full_coverage=False,
        topology_refresh_min_interval=SHORTEST_REFRESH_SECONDS,
        max_connections=UNLIMITED,
        retry=Retry(NoBackoff(), 0),
        protocol=2,
    )

    # ClusterNode turns "localhost" into an address, which a certificate may not name.
    names = {ClusterNode(host, 0).host: host for host, _ in addresses}

    def new_connection(host: str, port: int, **_: object) -> Any:
        return dialer.connection(Address(names.get(host, host), port or None))

    # RedisCluster takes no connection class, and no TLS context, as an argument.
    client.connection_kwargs["connection_class"] = new_connection
    for node in client.startup_nodes:
        node.connection_class = new_connection  # type: ignore[assignment]
    # Replies stay raw, except those that the client reads for itself.
    for callbacks in (client.response_callbacks, client.result_callbacks):
        for name in [name for name in callbacks if not name.startswith(("CLUSTER", "COMMAND"))]:
            del callbacks[name]
    return client


def _address_of(node: ClusterNode) -> Address:
    return Address(node.host, int(node.port) or None)

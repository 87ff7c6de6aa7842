"""A Sentinel group or a Cluster, whose primaries fail while their replicas lag."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass

import redis

from tests.chaos.faults import SETTINGS, Fault
from tests.chaos.serve import PROGRAM
from tests.support.processes import Node, Worker, running
from tests.support.redis_server import RedisServer, wait_until
from tests.support.redis_topologies import (
    PRIMARY_NAME,
    cluster_with_replica,
    hold_back,
    is_primary,
    sentinel_group,
    wait_until_following,
)

LAG_SECONDS = 1.5
# A process counts a primary's replicas once a second, and a Sentinel may take a few.
SETTLE_SECONDS = 2
# The shard that fails holds most tables, so that even a small storm plays across its failover.
SLOTS = (range(15_000), range(15_000, 15_700), range(15_700, 16_384))


@dataclass
class ReplicatedFleet:
    primary: RedisServer
    replica: RedisServer
    sentinel: RedisServer | None
    nodes: list[Node]
    workers: list[Worker]
    long_outages = ()

    @property
    def urls(self) -> list[str]:
        return [node.url for node in self.nodes]

    @property
    def fronts(self) -> list[list[Fault]]:
        return [[self.kill_primary_of_lagging_replica, self.order_failover]]

    async def kill_primary_of_lagging_replica(self) -> None:
        with hold_back(self.replica):
            await asyncio.sleep(LAG_SECONDS)
            self.primary.kill()
            await asyncio.sleep(0.2)
        await self._wait_for(lambda: is_primary(self.replica), "a promotion")
        # A Cluster's node finds its place by itself.
        flags = ("--replicaof", "127.0.0.1", str(self.replica.port)) if self.sentinel else ()
        await asyncio.to_thread(self.primary.start, *flags)
        await self._change_places()

    async def order_failover(self) -> None:
        """The deposed primary stays up, and takes writes until it is told."""
        if self.sentinel:
            await self._wait_for(self._sentinel_takes_the_order, "a replica that Sentinel trusts")
        else:
            self.replica.command("CLUSTER", "FAILOVER", "TAKEOVER")
        await self._wait_for(lambda: is_primary(self.replica), "a promotion")
        await self._change_places()

    def _sentinel_takes_the_order(self) -> bool:
        with suppress(redis.ResponseError):
            return bool(self.sentinel.command("SENTINEL", "FAILOVER", PRIMARY_NAME))
        return False

    async def _change_places(self) -> None:
        self.primary, self.replica = self.replica, self.primary
        await asyncio.to_thread(wait_until_following, self.primary, self.replica)
        await asyncio.sleep(SETTLE_SECONDS)

    async def _wait_for(self, condition, what: str) -> None:
        await asyncio.to_thread(wait_until, condition, what)


@asynccontextmanager
async def replicated_fleet(mode: str) -> AsyncIterator[ReplicatedFleet]:
    with ExitStack() as stack:
        if mode == "sentinel":
            deployment = stack.enter_context(sentinel_group())
            primary, replica, sentinel = deployment.servers
        else:
            deployment = stack.enter_context(cluster_with_replica(SLOTS))
            (primary, *_, replica), sentinel = deployment.servers, None
        settings = SETTINGS | deployment.settings
        nodes = [Node(deployment.url, program=PROGRAM, bots=False, **settings) for _ in range(2)]
        workers = [Worker(deployment.url, program=PROGRAM, **settings)]
        stack.enter_context(running(*nodes, *workers))
        yield ReplicatedFleet(primary, replica, sentinel, nodes, workers)

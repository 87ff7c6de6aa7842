"""Two nodes, two workers and a durable Redis, and the harm that can be done to them."""

import asyncio
import random
import signal
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from tests.chaos.matches import SHORTEST_TURN_SECONDS
from tests.chaos.serve import PROGRAM
from tests.support.flaky_proxy import FlakyProxy
from tests.support.processes import Node, Process, Worker
from tests.support.redis_server import RedisServer

LEASE_SECONDS = 1
# Every turn's deadline falls within an outage this long.
LONG_OUTAGE_SECONDS = SHORTEST_TURN_SECONDS + 1
# Frequent heartbeats, so that streams recheck their tokens in the middle of outages.
SETTINGS = {
    "work_lease_seconds": LEASE_SECONDS,
    "heartbeat_seconds": 3,
    "rate_limits": "off",
    # So that tables are compacted among the faults, and audited afterwards.
    "compact_after_seconds": 1,
}

Fault = Callable[[], Awaitable[None]]


@dataclass
class Fleet:
    redis: RedisServer
    redis_relay: FlakyProxy
    nodes: list[Node]
    node_relays: list[FlakyProxy]
    workers: list[Worker]
    dice: random.Random

    @property
    def urls(self) -> list[str]:
        return [f"http://127.0.0.1:{relay.port}" for relay in self.node_relays]

    @property
    def fronts(self) -> list[list[Fault]]:
        """The faults of one front take turns, and the fronts strike at the same time."""
        return [
            [self.kill_node, self.kill_all_nodes, self.drop_node_replies],
            [self.kill_worker, self.freeze_worker],
            [
                self.kill_redis,
                self.fill_redis,
                self.fill_redis_for_a_whole_turn,
                self.drop_redis_replies,
                self.drop_pubsub_links,
                self.flush_scripts,
            ],
        ]

    @property
    def long_outages(self) -> list[Fault]:
        return [self.kill_all_nodes, self.fill_redis_for_a_whole_turn]

    async def kill_node(self) -> None:
        await restart(self.dice.choice(self.nodes))

    async def kill_all_nodes(self) -> None:
        for node in self.nodes:
            node.kill()
        await asyncio.sleep(LONG_OUTAGE_SECONDS)
        await asyncio.gather(*map(restart, self.nodes))

    async def kill_worker(self) -> None:
        await restart(self.dice.choice(self.workers))

    async def freeze_worker(self) -> None:
        worker = self.dice.choice(self.workers)
        worker.signal(signal.SIGSTOP)
        await asyncio.sleep(2.5 * LEASE_SECONDS)
        worker.signal(signal.SIGCONT)

    async def kill_redis(self) -> None:
        self.redis.kill()
        await asyncio.sleep(self.dice.random())
        await asyncio.to_thread(self.redis.start)

    async def fill_redis(self, seconds: float = 1) -> None:
        self.redis.command("CONFIG", "SET", "maxmemory", 1)
        await asyncio.sleep(seconds)
        self.redis.command("CONFIG", "SET", "maxmemory", 0)

    async def fill_redis_for_a_whole_turn(self) -> None:
        await self.fill_redis(LONG_OUTAGE_SECONDS)

    async def flush_scripts(self) -> None:
        self.redis.command("SCRIPT", "FLUSH")

    async def drop_redis_replies(self) -> None:
        await self._drop_replies([self.redis_relay])

    async def drop_node_replies(self) -> None:
        await self._drop_replies(self.node_relays)

    async def drop_pubsub_links(self) -> None:
        self.redis.command("CLIENT", "KILL", "TYPE", "pubsub")

    async def _drop_replies(self, relays: list[FlakyProxy]) -> None:
        for _ in range(20):
            self.dice.choice(relays).replies_to_drop += 1
            await asyncio.sleep(self.dice.random() / 10)


async def restart(process: Process) -> None:
    """As a supervisor would: a process that starts while Redis is down says so and exits."""
    while True:
        process.kill()
        process.start(wait=False)
        try:
            while not await asyncio.to_thread(process.is_ready):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            return
        except RuntimeError:
            assert "Redis" in process.logs.splitlines()[-1], process.logs[-2000:]


@asynccontextmanager
async def running_fleet(seed: int) -> AsyncIterator[Fleet]:
    async with AsyncExitStack() as stack:
        redis = stack.enter_context(RedisServer("appendonly yes", "appendfsync always"))
        redis_relay = await stack.enter_async_context(FlakyProxy(redis.port))
        url = f"redis://127.0.0.1:{redis_relay.port}"
        nodes = [Node(url, program=PROGRAM, bots=False, **SETTINGS) for _ in range(2)]
        workers = [Worker(url, program=PROGRAM, **SETTINGS) for _ in range(2)]
        for process in (*nodes, *workers):
            stack.callback(process.start(wait=False).kill)
        for process in (*nodes, *workers):
            await asyncio.to_thread(process.wait_until_ready)
        relays = [await stack.enter_async_context(FlakyProxy(node.port)) for node in nodes]
        yield Fleet(redis, redis_relay, nodes, relays, workers, random.Random(seed))

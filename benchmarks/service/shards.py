"""Measures what a move costs each shard of a Cluster, as shards are added."""

import statistics
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import pairwise

from benchmarks.service.deployment import DURABILITY, Deployment
from benchmarks.service.games import kumbha_games
from benchmarks.service.load import cpu_ms, paced, play_games
from benchmarks.service.moves import PACED_TABLES
from benchmarks.service.report import judge, show
from service.model.settings import Settings
from service.process.wiring import open_service
from service.store.redis.client.topology import parse_info
from service.store.redis.slot_plan import balanced_ranges
from tests.support.processes import Node
from tests.support.redis_server import RedisServer
from tests.support.redis_topologies import PLAIN, bus_messages, cluster

SHARD_COUNTS = (1, 2, 3, 6)
WARM_UP_GAMES = 5


@dataclass(frozen=True)
class _ClusterDeployment(Deployment):
    shards: Sequence[RedisServer] = ()

    @property
    def redis_pids(self) -> list[int]:
        return [shard.pid for shard in self.shards]


async def shards() -> bool:
    """A shard's CPU for a move at 200 a second, on balanced Clusters of one to six shards."""
    costs = []
    for count in SHARD_COUNTS:
        async with _deployed_on_cluster(count) as ours:
            await play_games(ours, kumbha_games(WARM_UP_GAMES))
            costs.append(await _measure(f"shards: {count}", ours))
    worst_step = max(after / before for before, after in pairwise(costs))
    return judge("against the next smaller Cluster, at worst", 100 * worst_step, 100, "%")


async def _measure(name: str, ours: _ClusterDeployment) -> float:
    """Prints what a move costs the shards and their bus, and returns a shard's mean CPU."""

    def read_meters() -> list[float]:
        bus = (bus_messages(ours.shards), _bus_bytes(ours.shards))
        return [*bus, *map(cpu_ms, ours.redis_pids)]

    async with ours.seat(kumbha_games(PACED_TABLES)) as sittings:
        before = read_meters()
        cost, _ = await paced(ours, sittings)
        spent = zip(read_meters(), before, strict=True)
        messages, size, *cpu = ((now - then) / cost.count for now, then in spent)
    mean = statistics.mean(cpu)
    pace = f"{1000 / cost.wall:.0f} moves a second"
    show(name, f"{mean:.3f} ms of CPU a shard, {max(cpu):.3f} on the busiest; {pace}")
    show("  on the Cluster's bus", f"{messages:.1f} messages and {size:.0f} bytes a move")
    return mean


def _bus_bytes(servers: Sequence[RedisServer]) -> float:
    """Returns the bytes of pub/sub that the shards have sent each other, if they count them."""
    infos = (parse_info(server.command("CLUSTER", "INFO")) for server in servers)
    return sum(float(info.get("cluster_stats_pubsub_bytes_sent", "nan")) for info in infos)


@asynccontextmanager
async def _deployed_on_cluster(count: int) -> AsyncIterator[_ClusterDeployment]:
    slots = [
        [slot for first, last in ranges for slot in range(first, last + 1)]
        for ranges in balanced_ranges(count)
    ]
    with (
        cluster(PLAIN, *DURABILITY, slots=slots) as redis,
        Node(redis.url, bots=False, **redis.settings) as node,
    ):
        unlimited = Settings(rate_limits=False, redis_timeout_seconds=60, **redis.settings)
        async with open_service(unlimited, redis.url) as backstage:
            yield _ClusterDeployment(redis.servers[0], [node], backstage, shards=redis.servers)

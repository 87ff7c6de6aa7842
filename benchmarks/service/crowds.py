"""Many sockets on one node."""

import asyncio
import math

import psutil

from benchmarks.service.deployment import deployed
from benchmarks.service.games import SEATS, kumbha_games
from benchmarks.service.load import flat_out, metered, paced
from benchmarks.service.report import judge, show, show_cost, show_delays

SPECTATORS = 1000
IDLE_SUBSCRIPTIONS = 5000
# Two heartbeats.
IDLE_SECONDS = 30


async def spectators() -> bool:
    """A whole Kumbha game before 1,000 spectators."""
    async with deployed() as ours, ours.seat(kumbha_games(1), spectators=SPECTATORS) as sittings:
        cost = await flat_out(ours, sittings)
    show_cost("a move", cost)
    return judge("CPU for a move", cost.cpu, 100, " ms")


async def idle() -> bool:
    """5,000 seated players, each subscribed on a socket of their own, while nobody moves."""
    tables = math.ceil(IDLE_SUBSCRIPTIONS / SEATS)
    async with deployed() as ours:
        empty = _resident_mb(ours.pid)
        async with ours.seat(kumbha_games(1) * tables) as sittings:
            with metered(ours, IDLE_SECONDS) as second:
                await asyncio.sleep(IDLE_SECONDS)
            full = _resident_mb(ours.pid)
            in_play = await paced(ours, sittings)
    show("a node with none", f"{empty:.0f} MB")
    show("each subscription", f"{1000 * (full - empty) / (tables * SEATS):.0f} KB")
    show(
        "their heartbeats",
        f"{second.server / 1000:.3f} cores, and {second.redis / 1000:.3f} of Redis",
    )
    show_delays("when they then make 200 moves a second", *in_play)
    return judge("the node's resident memory", full, 600, " MB")


def _resident_mb(pid: int) -> float:
    return psutil.Process(pid).memory_info().rss / 1e6

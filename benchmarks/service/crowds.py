"""Many sockets on one node."""

import asyncio
import math
import signal
import sys
from contextlib import AsyncExitStack
from functools import partial

import psutil

from benchmarks.service import neighbours_probe
from benchmarks.service.deployment import deployed
from benchmarks.service.games import SEATS, kumbha_games
from benchmarks.service.load import flat_out, metered, paced
from benchmarks.service.operations import OPERATIONS
from benchmarks.service.report import judge, show, show_cost, show_delays
from benchmarks.service.sittings import GraphQLSocket
from benchmarks.service.wire import require
from service.model.tables.setup import Visibility
from tests.support.in_process import open_table, signed_in

SPECTATORS = 1000
LOBBY_PAGE = 20
LOBBY_CHANGES = 10
IDLE_SUBSCRIPTIONS = 5000
# Two heartbeats.
IDLE_SECONDS = 30
# The sockets come and go in so many groups, of which so many tables are played to their end.
GROUPS = 10
PLAYED_PER_GROUP = 10


async def spectators() -> bool:
    """A whole Kumbha game before 1,000 spectators."""
    async with deployed() as ours, ours.seat(kumbha_games(1), spectators=SPECTATORS) as sittings:
        cost = await flat_out(ours, sittings)
    show_cost("a move", cost)
    return judge("CPU for a move", cost.cpu, 100, " ms")


async def lobby_watchers() -> bool:
    """A full lobby page that changes before 1,000 signed-in players."""
    async with deployed() as ours, AsyncExitStack() as stack:
        host = await signed_in(ours.backstage)
        add_table = partial(open_table, host, seats=SEATS, visibility=Visibility.PUBLIC)
        for _ in range(LOBBY_PAGE):
            await add_table()
        guests = await asyncio.gather(*(signed_in(ours.backstage) for _ in range(SPECTATORS)))
        watchers, query = [], OPERATIONS["LobbyUpdates"]
        for guest in guests:
            watchers.append(await GraphQLSocket.follow(ours.node.port, guest.token, query))
            stack.push_async_callback(watchers[-1].close)
        with metered(ours, LOBBY_CHANGES) as cost:
            for change in range(1, LOBBY_CHANGES + 1):
                newest = (await add_table()).id.encode()
                for watcher in watchers:
                    await watcher.until_pushes(1 + change)
                    require(newest in watcher.pushes[change], "a page lacked the new table")
    show_cost("a change", cost)
    return judge("CPU for a change", cost.cpu, 70, " ms")


async def idle() -> bool:
    """5,000 seated players, each subscribed on a socket of their own, while nobody moves."""
    tables = math.ceil(IDLE_SUBSCRIPTIONS / SEATS)
    async with deployed() as ours:
        empty = resident_mb(ours.node.pid)
        async with ours.seat(kumbha_games(1) * tables) as sittings:
            with metered(ours, IDLE_SECONDS) as second:
                await asyncio.sleep(IDLE_SECONDS)
            full = resident_mb(ours.node.pid)
            in_play = await paced(ours, sittings)
    show("a node with none", f"{empty:.0f} MB")
    show("each subscription", f"{1000 * (full - empty) / (tables * SEATS):.0f} KB")
    show("their heartbeats, in Redis", f"{second.redis / 1000:.3f} cores")
    p99 = show_delays("when they then make 200 moves a second", *in_play)
    verdicts = [
        judge("the node's resident memory", full, 600, " MB"),
        judge("their heartbeats, in the node", second.server / 10, 8, "% of a core"),
        judge("p99 beside them", p99, 50, " ms"),
    ]
    return all(verdicts)


async def turnover() -> bool:
    """Garbage collection while 5,000 sockets arrive, and are then all replaced twice over."""
    games = kumbha_games(1) * math.ceil(IDLE_SUBSCRIPTIONS / SEATS / GROUPS)
    program = [sys.executable, "-m", neighbours_probe.__name__]
    async with deployed(program=program) as ours, AsyncExitStack() as stack:
        ours.node.signal(signal.SIGUSR1)
        groups = [await stack.enter_async_context(AsyncExitStack()) for _ in range(GROUPS)]
        sizes = []
        for _ in range(3):
            for group in groups:
                await group.aclose()
                sittings = await group.enter_async_context(ours.seat(games))
                await flat_out(ours, sittings[:PLAYED_PER_GROUP])
            sizes.append(resident_mb(ours.node.pid))
        logs = ours.node.logs
    show("resident memory after each 5,000", ", ".join(f"{size:.0f} MB" for size in sizes))
    pause = neighbours_probe.latest_record(logs, neighbours_probe.COLLECTION_MARK)
    verdicts = [
        judge("the longest garbage collection", pause, 100, " ms"),
        judge("growth during the last 5,000", sizes[-1] - sizes[-2], 10, " MB"),
    ]
    return all(verdicts)


def resident_mb(pid: int) -> float:
    return psutil.Process(pid).memory_info().rss / 1e6

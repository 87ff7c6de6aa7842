"""What a move costs, and how long it takes to reach everyone."""

import asyncio
import statistics
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

from ai.levels import Level
from benchmarks.service.deployment import Deployment, deployed
from benchmarks.service.games import SEATS, kumbha_games
from benchmarks.service.load import Server, cpu_ms, paced, play_games, side_by_side
from benchmarks.service.operations import Frontend, browser_client
from benchmarks.service.postgres import find_postgres
from benchmarks.service.report import judge, show, show_cost, show_delays
from benchmarks.service.yardstick import boardgame_io, durable_boardgame_ios
from tests.support.in_process import open_table, signed_in
from tests.support.processes import Process, Worker
from tests.support.redis_server import wait_until

TABLES = 50
PACED_TABLES = 200
BOT_TABLES = 4
LATENCY_ROUNDS = 5
_COMPILING_SECONDS = 300
# V8 takes some thousands of moves to reach its best.
_V8_WARM_UP_GAMES = 2 * TABLES
# The most that our move may cost, against boardgame.io with each store. Any other allows 1.
_MOST_TIMES = {"in memory": 2.2, "PostgreSQL": 0.33}
_USUAL = "as in move-cost"
_BROWSER = "the browser client's operations"


async def move_cost() -> bool:
    """CPU for a Kumbha move pushed to three sockets, at 50 tables that play flat out."""
    async with deployed() as ours:
        await _warm_up([ours], _V8_WARM_UP_GAMES)
        with boardgame_io() as in_memory:
            is_near = await _judge_against(ours, {"in memory": in_memory}, rounds=5)
        if not find_postgres():
            show("boardgame.io with PostgreSQL", "not measured, since no postgres is installed")
        with durable_boardgame_ios() as durable:
            is_below = await _judge_against(ours, durable, rounds=3)
    return is_near and is_below


async def move_variants() -> bool:
    """The same with other clients, with the planned executor off, and across nodes."""
    async with deployed() as ours:
        clients = {_USUAL: ours, _BROWSER: replace(ours, frontend=browser_client())}
        await _warm_up(clients.values(), games=5)
        costs = await _compare(clients, rounds=3)
        is_met = judge("against move-cost", costs[_BROWSER] / costs[_USUAL], 1.4, " times")
        async with deployed(planned_execution=False) as stock, deployed(SEATS) as spread:
            others = {
                "planned executor off": stock,
                "each seat on a node of its own": spread,
                "moves over HTTP": replace(ours, frontend=Frontend(moves_over_http=True)),
            }
            await _warm_up(others.values(), games=5)
            await _compare(others, rounds=1)
    return is_met


async def latency() -> bool:
    """From a mutation to its last push, at 200 moves a second."""
    with boardgame_io() as yardstick:
        await _time_moves("boardgame.io", yardstick)
    async with deployed() as ours:
        return judge("p99", await _time_rounds("Sobremesa", ours), 50, " ms")


async def latency_with_bots() -> bool:
    """The same while EXPERT bots keep a core busy."""
    async with deployed() as ours:
        with Worker(ours.redis.url) as worker:
            async with _bots_playing(ours, worker):
                p99 = await _time_rounds("bots in a worker", ours)
    async with deployed(bots=True) as ours, _bots_playing(ours, ours.node):
        await _time_moves("bots in the node itself", ours)
    return judge("p99 with bots in a worker", p99, 100, " ms")


async def _judge_against(ours: Server, by_store: Mapping[str, Server], rounds: int) -> bool:
    """Tells whether our move is within its target beside boardgame.io with every store."""
    theirs = {f"boardgame.io {store}": server for store, server in by_store.items()}
    await _warm_up(theirs.values(), _V8_WARM_UP_GAMES)
    costs = await _compare({**theirs, "Sobremesa": ours}, rounds)
    verdicts = [
        judge(f"against {name}", costs["Sobremesa"] / costs[name], _most_times(name), " times")
        for name in theirs
    ]
    return all(verdicts)


def _most_times(peer: str) -> float:
    return next((most for store, most in _MOST_TIMES.items() if store in peer), 1.0)


async def _warm_up(servers: Iterable[Server], games: int) -> None:
    for server in servers:
        await play_games(server, kumbha_games(games))


async def _compare(servers: Mapping[str, Server], rounds: int) -> dict[str, float]:
    games = kumbha_games(TABLES)
    contestants = {name: partial(play_games, server, games) for name, server in servers.items()}
    costs = await side_by_side(contestants, rounds)
    for name, cost in costs.items():
        show_cost(name, cost)
    return {name: cost.cpu for name, cost in costs.items()}


async def _time_moves(name: str, server: Server) -> float:
    await play_games(server, kumbha_games(TABLES))
    async with server.seat(kumbha_games(PACED_TABLES)) as sittings:
        return show_delays(name, *await paced(server, sittings))


async def _time_rounds(name: str, deployment: Deployment) -> float:
    """Times several rounds of moves, and returns the median of their p99 delays.

    One round is not enough, since a single stall of the disk or the host decides its p99.
    """
    deployment.redis.command("CONFIG", "SET", "latency-monitor-threshold", 1)
    tails = []
    for number in range(1, LATENCY_ROUNDS + 1):
        tails.append(await _time_moves(f"{name}, round {number}", deployment))
        show("  the slowest fsync", f"{_take_slowest_fsync_ms(deployment)} ms")
    return statistics.median(tails)


def _take_slowest_fsync_ms(deployment: Deployment) -> int:
    """Returns Redis's slowest fsync since the last call, during which it answered nobody."""
    spikes = deployment.redis.command("LATENCY", "HISTORY", "aof-fsync-always")
    deployment.redis.command("LATENCY", "RESET")
    return max((milliseconds for _, milliseconds in spikes), default=0)


@asynccontextmanager
async def _bots_playing(deployment: Deployment, thinker: Process) -> AsyncIterator[None]:
    wait_until(lambda: "search is ready" in thinker.logs, "the bots' search", _COMPILING_SECONDS)
    service, loop = deployment.backstage, asyncio.get_running_loop()
    host = await signed_in(service)

    async def play_game_after_game() -> None:
        while True:
            table = await open_table(host, seats=SEATS, bots=(Level.EXPERT,) * SEATS)
            while table.is_open:
                await asyncio.sleep(0.25)
                table = (await service.tables.load(table.id)).table

    began, cpu_before = loop.time(), cpu_ms(thinker.pid)
    async with asyncio.TaskGroup() as group:
        games = [group.create_task(play_game_after_game()) for _ in range(BOT_TABLES)]
        yield
        for game in games:
            game.cancel()
    cores = (cpu_ms(thinker.pid) - cpu_before) / (loop.time() - began) / 1000
    show("  the bots' process was using", f"{cores:.2f} cores")

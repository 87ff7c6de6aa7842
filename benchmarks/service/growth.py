"""What changes as tables pile up and games run long."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from statistics import fmean

from ai.levels import Level
from benchmarks.service.deployment import Deployment, deployed, start_table
from benchmarks.service.games import (
    SEATS,
    Script,
    Turn,
    kumbha_games,
    long_calabaza_games,
    usual_games,
)
from benchmarks.service.load import Cost, flat_out, metered, play_games, side_by_side
from benchmarks.service.moves import TABLES
from benchmarks.service.operations import OPERATIONS, Frontend
from benchmarks.service.report import judge, show, show_cost
from benchmarks.service.wire import HttpClient, require
from service.actions.bundle import ApiCaller
from service.model.tables.setup import Visibility
from service.model.tables.table import Snapshot
from service.store import keys
from service.tables.draft import Draft
from service.tables.play.moves import make_move, parse_move
from tests.support.in_process import open_table, signed_in
from tests.support.redis_server import RedisServer, wait_until

FEW_TABLES, MANY_TABLES = 10_000, 100_000
LOBBY_PAGES = 300
LONG_GAMES = 20
# Single moves differ too much to compare, so each is the middle of a run.
EARLY_MOVES, LATE_MOVES = range(1, 10), range(496, 505)
FINISHED_TABLES = 100
COMPACTED_KB = {"kumbha": 1.5, "calabaza": 1.5}
THINKING_MS = (500, 20_000)
_TABLES_A_HOST = 100


async def stored_tables() -> bool:
    """A move and a lobby page with 100,000 tables stored, against 10,000."""
    async with deployed() as few, deployed() as many:
        await _fill(few, FEW_TABLES)
        await _fill(many, MANY_TABLES)
        stores = {f"{FEW_TABLES:,} tables": few, f"{MANY_TABLES:,} tables": many}
        games = kumbha_games(TABLES)
        moves = {f"a move, {name}": partial(play_games, s, games) for name, s in stores.items()}
        pages = {f"a lobby page, {name}": partial(_browse, s) for name, s in stores.items()}
        return all([await _is_level(moves), await _is_level(pages)])


async def long_game() -> bool:
    """Move 500 of a Calabaza game against move 5."""
    scripts = long_calabaza_games(LONG_GAMES, LATE_MOVES.stop) * 5
    async with deployed() as plain:
        ours = replace(plain, frontend=Frontend(subscription=OPERATIONS["Calabaza"]))

        async def play(moves: range) -> Cost:
            async with ours.seat(scripts, moves=moves) as sittings:
                return await flat_out(ours, sittings)

        runs = (EARLY_MOVES, LATE_MOVES)
        return await _is_level({f"moves {r[0]} to {r[-1]}": partial(play, r) for r in runs})


async def table_memory() -> bool:
    """Redis's memory for a finished three-seat table, before and after it is compacted."""
    verdicts = []
    async with deployed() as ours:
        store = ours.backstage.tables
        for game, most_kb in COMPACTED_KB.items():
            scripts = usual_games(game, FINISHED_TABLES)
            players = [await signed_in(ours.backstage) for _ in range(SEATS)]
            ended = await asyncio.gather(*(_finish(ours, script, players) for script in scripts))
            before = [_table_kb(ours.redis, snapshot.table.id) for snapshot in ended]
            require(all([await store.compact(each) for each in ended]), "a table was not compacted")
            after = [_table_kb(ours.redis, snapshot.table.id) for snapshot in ended]
            moves = fmean(len(script.turns) for script in scripts)
            show(f"{game}, just ended", f"{fmean(before):.1f} KB, {moves:.0f} moves")
            show("the largest, compacted", f"{max(after):.1f} KB")
            verdicts.append(judge("the mean, compacted", fmean(after), most_kb, " KB"))
    return all(verdicts)


async def _is_level(pair: dict[str, Callable[[], Awaitable[Cost]]]) -> bool:
    for warm_up in pair.values():
        await warm_up()
    costs = await side_by_side(pair, rounds=5)
    for name, cost in costs.items():
        show_cost(name, cost)
    small, large = costs.values()
    return judge("the growth", 100 * (large.cpu / small.cpu - 1), 20, "%")


async def _fill(deployment: Deployment, tables: int) -> None:
    """All are public and open, so that every index grows: half wait, and half have started."""

    async def host_some() -> None:
        host = await signed_in(deployment.backstage)
        for number in range(_TABLES_A_HOST):
            bots = (Level.EASY,) * (SEATS - 1) if number % 2 else ()
            await open_table(host, seats=SEATS, bots=bots, visibility=Visibility.PUBLIC)

    await asyncio.gather(*(host_some() for _ in range(tables // _TABLES_A_HOST)))
    redis = deployment.redis
    listed = sum(redis.command("ZCARD", keys.lobby(status)) for status in ("waiting", "playing"))
    require(listed == tables, "the lobby lacks some tables")
    wait_until(lambda: b"aof_rewrite_in_progress:0" in redis.command("INFO"), "Redis's rewrite")


async def _browse(deployment: Deployment) -> Cost:
    async with HttpClient(deployment.node.port) as client:
        with metered(deployment, LOBBY_PAGES) as cost:
            for _ in range(LOBBY_PAGES):
                page = await client.post("/graphql", {"query": OPERATIONS["Lobby"]})
                require(page.count(b'"GameTable"') == 20, "a lobby page was short")
    return cost


async def _finish(deployment: Deployment, script: Script, players: list[ApiCaller]) -> Snapshot:
    """Plays a game with the times that people would take, since uneven times deflate worst."""
    table, dice = await start_table(script, players), random.Random(script.seed)

    def play(turn: Turn, draft: Draft) -> None:
        draft.now = draft.table.updated_at + dice.randint(*THINKING_MS)
        make_move(draft, turn.seat, parse_move(draft.table, turn.notation), by_bot=False)

    snapshot = await deployment.backstage.tables.load(table.id)
    for turn in script.turns:
        edit = partial(play, turn)
        snapshot = await deployment.backstage.committer.change(table.id, edit, guess=snapshot)
    assert snapshot
    require(snapshot.table.outcome, "a game did not end")
    return snapshot


def _table_kb(redis: RedisServer, table_id: str) -> float:
    names = redis.command("KEYS", f"{keys.table(table_id)}*")
    return float(sum(redis.command("MEMORY", "USAGE", name, "SAMPLES", 0) for name in names) / 1000)

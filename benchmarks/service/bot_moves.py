"""What a bot's move costs a worker as a game runs long."""

import asyncio
import random
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from ai.levels import Level
from benchmarks.service.deployment import Deployment, deployed, start_table
from benchmarks.service.games import SEATS, Script, long_calabaza_games
from benchmarks.service.load import Cost, cpu_ms, side_by_side
from benchmarks.service.report import judge, show
from benchmarks.service.wire import require
from service.model.tables.table import Table
from service.process.wiring import Service
from service.tables.draft import Draft
from service.tables.play import absence
from service.tables.play.moves import make_move
from tests.support.in_process import signed_in
from tests.support.processes import Worker
from tests.support.redis_server import wait_until

TABLES = 24
ROUNDS = 5
# With the usual three, a game runs out of turns before the late moves are over.
CATS = 7
# Single moves differ too much to compare, so each is the middle of a run.
EARLY_MOVES, LATE_MOVES = range(30, 71), range(830, 871)
# So many moves before a run, the worker meets the game for the first time.
LEAD_MOVES = 10
# It does not search, so no time for thinking hides what the game's length costs.
LEVEL = Level.MEDIUM
_POLL_SECONDS = 0.05
_COMPILING_SECONDS = 300


async def bot_move() -> bool:
    """A worker's CPU for a bot's move at move 850 of a Calabaza game, against move 50."""
    scripts = long_calabaza_games(TABLES, LATE_MOVES.stop, CATS)
    async with deployed() as ours:
        with Worker(ours.redis.url) as worker:
            wait_until(lambda: "search is ready" in worker.logs, "the search", _COMPILING_SECONDS)
            play = partial(_play_run, ours, worker, scripts)
            await play(EARLY_MOVES)
            runs = {f"moves {r[0]} to {r[-1]}": partial(play, r) for r in (EARLY_MOVES, LATE_MOVES)}
            costs = await side_by_side(runs, ROUNDS)
            require("replaced a bot" not in worker.logs, "a bot failed")
    for name, cost in costs.items():
        show(name, f"{cost.server:.2f} ms of the worker's CPU, over {cost.count} moves")
    early, late = costs.values()
    return judge("the growth", 100 * (late.server / early.server - 1), 20, "%")


async def _play_run(
    ours: Deployment, worker: Worker, scripts: Sequence[Script], run: range
) -> Cost:
    """Plays these moves at new tables, and returns the worker's CPU for each that a bot made."""
    service = ours.backstage
    tables = [await _against_bots(service, script, run.start - LEAD_MOVES) for script in scripts]
    tables = await asyncio.gather(*(_play_on(service, table, run.start - 1) for table in tables))
    cpu_before = cpu_ms(worker.pid)
    played = await asyncio.gather(*(_play_on(service, table, run[-1]) for table in tables))
    spent = cpu_ms(worker.pid) - cpu_before
    count = 0
    for before, after in zip(tables, played, strict=True):
        moves = await service.tables.moves(after, before.move_count, after.move_count)
        count += sum(move.by_bot for move in moves)
    require(count > len(scripts) * len(run) / SEATS, "the games ended too soon")
    return Cost(count, server=spent / count)


async def _against_bots(service: Service, script: Script, moves_played: int) -> Table:
    """Returns a game under way, in which all but the host have just left their seats to bots."""
    players = [await signed_in(service) for _ in range(SEATS)]
    table = await start_table(script, players, moves_played)
    guests = [await guest.account() for guest in players[1:]]

    def hand_over(draft: Draft) -> None:
        draft.update(setup=replace(draft.table.setup, fill_with=LEVEL, bot_delay_ms=0))
        for guest in guests:
            absence.leave(draft, guest)

    return (await service.committer.change(table.id, hand_over)).table


async def _play_on(service: Service, table: Table, through: int) -> Table:
    """Plays the person's turns at random, and stops at the first that comes after that move."""
    choose = random.Random(table.seed).choice

    def play(draft: Draft) -> None:
        move = choose(draft.table.rules.legal_moves(draft.table.state))
        make_move(draft, draft.table.to_act, move, by_bot=False)

    while table.is_open:
        if not table.must_decide(table.to_act):
            await asyncio.sleep(_POLL_SECONDS)
            table = (await service.tables.load(table.id)).table
        elif table.move_count < through:
            table = (await service.committer.change(table.id, play)).table
        else:
            break
    return table

"""The rounds of a large tournament."""

import asyncio
import random
import signal
import sys
import time
from collections.abc import Callable
from contextlib import AsyncExitStack

import msgspec
import psutil

from benchmarks.service import neighbours_probe
from benchmarks.service.deployment import Deployment, deployed
from benchmarks.service.report import judge, show
from benchmarks.service.sittings import GraphQLSocket
from benchmarks.service.wire import require
from engine.game import EndReason, Result
from service.actions.tournaments.hosting import Proposal
from service.model.tables.setup import Setup
from service.model.tournaments.tournament import OddPlayers, Plan, Tournament
from service.pacing import in_pieces
from service.tables.draft import Draft
from service.tables.results.finishing import finish
from tests.support.in_process import signed_in

PLAYERS = 1000
ROUNDS = 3
BREAK_SECONDS = 8
UPDATES = """subscription($id: ID!) { tournamentUpdates(tournamentId: $id, first: 10) {
  tournament { round } myTableId myStanding { rank points }
  standings { rank points player { name } }
} }"""


class _Follower(GraphQLSocket):
    async def _on_message(self, message: bytes) -> None:
        if b"tournamentUpdates" in message:
            self._keep(message, 0)
        else:
            await super()._on_message(message)


async def tournament() -> bool:
    """Three rounds among 1,000 subscribed players, on one node that does the work too."""
    return all([await _tournament(seats) for seats in (2, 4)])


async def _tournament(seats: int) -> bool:
    program = [sys.executable, "-m", neighbours_probe.__name__]
    async with deployed(bots=True, program=program) as ours, AsyncExitStack() as stack:
        actions = ours.backstage.actions.tournaments
        players = await asyncio.gather(*(signed_in(ours.backstage) for _ in range(PLAYERS)))
        host, *others = players
        made = (await actions.hosting.create(host, _proposal(seats), host_plays=True)).tournament
        async for piece in in_pieces(others, 50):
            await asyncio.gather(*(actions.entering.join(p, None, made.invite_code) for p in piece))
        sockets: list[GraphQLSocket] = []
        async for piece in in_pieces(players, 50):
            sockets += await asyncio.gather(
                *(_Follower.follow(ours.node.port, p.token, UPDATES, id=made.id) for p in piece)
            )
        stack.push_async_callback(lambda: asyncio.gather(*(each.close() for each in sockets)))
        ours.node.signal(signal.SIGUSR1)
        await actions.hosting.start(made.id)
        timings = []
        for number in range(1, ROUNDS + 1):
            timings.append(await _time_round(ours, made.id, number, sockets))
            await _end_games(ours, made.id)
        held_ms = neighbours_probe.latest_record(ours.node.logs)
        collected_ms = neighbours_probe.latest_record(
            ours.node.logs, neighbours_probe.COLLECTION_MARK
        )
    seated, told, cpu = map(max, zip(*timings, strict=True))
    print(f"  At {seats} seats, in the slowest round:")
    show("all have been told their table", f"{told:.2f} s")
    show("the node's CPU until all are seated", f"{cpu:.2f} s")
    show("its longest garbage collection", f"{collected_ms:.0f} ms")
    verdicts = [
        judge("paired and seated", seated, 5, " s"),
        judge("the longest hold of the node's loop", held_ms, 100, " ms"),
    ]
    return all(verdicts)


def _proposal(seats: int) -> Proposal:
    plan = Plan(
        game="kumbha",
        setup=Setup(seats, turn_seconds=3600, bot_delay_ms=0),
        rounds=ROUNDS,
        max_players=PLAYERS + 1,
        break_seconds=BREAK_SECONDS,
        odd_players=OddPlayers.BOTS,
        ends_when_decided=False,
        allows_programs=False,
        is_public=False,
    )
    return Proposal(plan, {}, None, None, None)


async def _time_round(
    ours: Deployment, tournament_id: str, number: int, sockets: list[GraphQLSocket]
) -> tuple[float, float, float]:
    """Return the seconds from when the round is due until all are seated and told, and the CPU."""
    store, clock = ours.backstage.tournament_data.boards.store, ours.backstage.clock
    node = psutil.Process(ours.node.pid)

    async def record_when(condition: Callable[[Tournament], object]) -> Tournament:
        while not condition(record := (await store.glance(tournament_id)).tournament):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        return record

    record = await record_when(lambda each: each.round == number or each.next_round_at)
    due_at = record.break_ends_at if number > 1 else record.starts_at
    await asyncio.sleep((due_at - clock.now()) / 1000)
    began, cpu = time.monotonic() - (clock.now() - due_at) / 1000, sum(node.cpu_times()[:2])
    await record_when(lambda each: each.round == number and each.stage == "playing")
    seated, cpu = time.monotonic() - began, sum(node.cpu_times()[:2]) - cpu
    tables = set()
    for socket in sockets:
        while (update := _latest(socket))["tournament"]["round"] < number or not update[
            "myTableId"
        ]:
            await socket.until_pushes(len(socket.pushes) + 1)
        tables.add(update["myTableId"])
    timing = seated, time.monotonic() - began, cpu
    loaded = await ours.backstage.tables.load_many(tables)
    people = {seat.present_id for each in loaded.values() for seat in each.table.seats}
    require(len(people) == PLAYERS, "a player was not seated")
    return timing


def _latest(socket: GraphQLSocket) -> dict:
    return msgspec.json.decode(socket.pushes[-1])["payload"]["data"]["tournamentUpdates"]


async def _end_games(ours: Deployment, tournament_id: str) -> None:
    """End every game with a random order of finish, which the node's worker then records."""
    record = (await ours.backstage.tournament_data.boards.find(tournament_id)).tournament
    seats, dice = range(record.plan.setup.seats), random.Random(record.round)

    def end(draft: Draft) -> None:
        scores = tuple(dice.sample(seats, len(seats)))
        winner = scores.index(max(scores))
        finish(draft, Result((winner,), EndReason.BEST_AT_END, scores))

    async for piece in in_pieces(range(record.table_count), 25):
        table_ids = (record.table_id(record.round, index) for index in piece)
        await asyncio.gather(*(ours.backstage.committer.change(each, end) for each in table_ids))

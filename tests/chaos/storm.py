"""Plays tables while faults strike, then audits them. `make chaos` runs it at full size."""

import asyncio
import itertools
import math
import random
import secrets
import sys
import time
from collections import Counter
from enum import StrEnum
from typing import Annotated

import typer
import uvloop

from tests.chaos.audit import audit
from tests.chaos.clients import Clients
from tests.chaos.failovers import ReplicatedFleet, replicated_fleet
from tests.chaos.faults import Fault, Fleet, running_fleet
from tests.chaos.matches import SHORTEST_TURN_SECONDS, Match

# Few enough that their tables race to update the same ratings.
PLAYERS = 12
STALL_SECONDS = 120
TABLES_PER_REPORT = 20
# Any oftener, and little would be played between them.
TABLES_PER_LONG_OUTAGE = 50
GAMES = ("BIDS", "CALABAZA", "KUMBHA")
BOT_LEVELS = ("RANDOM", "EASY", "MEDIUM", "MEDIUM", "HARD")


class Mode(StrEnum):
    """How Redis is run. A lone server meets every fault, and the others their failovers."""

    STANDALONE = "standalone"
    SENTINEL = "sentinel"
    CLUSTER = "cluster"


class Storm:
    """It goes on opening tables until it has enough and every fault has struck, or time is up."""

    def __init__(
        self,
        fleet: Fleet | ReplicatedFleet,
        clients: Clients,
        seed: int,
        tables: int,
        most_seconds: float,
    ) -> None:
        self.matches: list[Match] = []
        self.struck: Counter[str] = Counter()
        self._fleet = fleet
        self._clients = clients
        self._dice = random.Random(seed)
        self._tables = tables
        self._began_at = time.monotonic()
        self._most_seconds = most_seconds

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began_at

    @property
    def is_over(self) -> bool:
        return self.is_complete or self.seconds > self._most_seconds

    @property
    def is_complete(self) -> bool:
        kinds = sum(map(len, self._fleet.fronts))
        # A fault that strikes while every table waits for a bot meets no call, and proves little.
        has_met_a_call = self._clients.tally["calls retried"] > 0
        return len(self.matches) >= self._tables and len(self.struck) == kinds and has_met_a_call

    async def run(self, tables_at_once: int, pause_seconds: float) -> None:
        players = [await self._clients.sign_in() for _ in range(PLAYERS)]
        async with asyncio.TaskGroup() as tasks:
            for front in self._fleet.fronts:
                tasks.create_task(self._strike(front, pause_seconds))
            for _ in range(tables_at_once):
                tasks.create_task(self._play_tables(players))

    async def _strike(self, faults: list[Fault], pause_seconds: float) -> None:
        dice = random.Random(self._dice.random())
        rounds = (dice.sample(faults, len(faults)) for _ in itertools.count())
        for fault in itertools.chain.from_iterable(rounds):
            await asyncio.sleep(pause_seconds * dice.uniform(0.5, 1.5))
            if self.is_over:
                return
            has_had_its_share = self.struck[fault.__name__] * TABLES_PER_LONG_OUTAGE >= len(
                self.matches
            )
            if fault in self._fleet.long_outages and has_had_its_share:
                continue
            await fault()
            self.struck[fault.__name__] += 1

    async def _play_tables(self, players: list[tuple[str, str]]) -> None:
        dice = self._dice
        while not self.is_over:
            people, bots = dice.choice([(1, 1), (1, 2), (2, 0), (2, 1), (3, 1)])
            match = Match(
                f"match {len(self.matches)}",
                GAMES[len(self.matches) % len(GAMES)],
                dice.sample(players, people),
                dice.choices(BOT_LEVELS, k=bots),
                # So that a worker is likely to hold a claim when it is struck.
                bot_delay_ms=30,
                turn_seconds=SHORTEST_TURN_SECONDS if len(self.matches) % 2 else None,
            )
            self.matches.append(match)
            if len(self.matches) % TABLES_PER_REPORT == 0:
                so_far = f"{len(self.matches)} tables, {self.struck.total()} faults"
                print(f"{self.seconds:.0f} s: {so_far}", flush=True)
            await _play_unless_stalled(match, self._clients)


async def _play_unless_stalled(match: Match, clients: Clients) -> None:
    playing = asyncio.create_task(match.play(clients))
    seen = None
    try:
        while not (await asyncio.wait([playing], timeout=STALL_SECONDS))[0]:
            seen, before = [len(events) for events in match.streams], seen
            assert seen != before, f"{match.game} {match.table_id} stalled: {match.streams[0][-3:]}"
        await playing
    finally:
        playing.cancel()


async def weather(
    seed: int,
    tables: int,
    tables_at_once: int,
    pause_seconds: float,
    minutes: float = math.inf,
    mode: Mode = Mode.STANDALONE,
) -> tuple[Counter[str], bool]:
    """Counts of what happened, and whether the storm was complete within its `minutes`.

    Raises AssertionError if anything was lost or doubled.
    """
    opened = running_fleet(seed) if mode is Mode.STANDALONE else replicated_fleet(mode)
    async with opened as fleet, Clients(*fleet.urls, seed=seed) as clients:
        storm = Storm(fleet, clients, seed, tables, 60 * minutes)
        await storm.run(tables_at_once, pause_seconds)
        checked = await audit(clients, storm.matches)
        for process in (*fleet.nodes, *fleet.workers):
            await asyncio.to_thread(process.wait_until_ready)
            failures = [line for line in process.logs.splitlines() if '"level":"error"' in line]
            assert not failures, failures[0]
        return checked + storm.struck + clients.tally, storm.is_complete


def main(
    tables: int = 200,
    tables_at_once: int = 30,
    pause_seconds: Annotated[float, typer.Option(help="Between the faults of a front.")] = 2,
    seed: Annotated[int | None, typer.Option(help="Fixes the faults and the line-ups.")] = None,
    minutes: Annotated[float, typer.Option(help="No table is opened after this long.")] = math.inf,
    mode: Annotated[list[Mode] | None, typer.Option(help="Only on this kind of Redis.")] = None,
) -> None:
    seed = secrets.randbelow(10**6) if seed is None else seed
    for each in mode or Mode:
        print(f"Playing at least {tables} tables on a {each} Redis with seed {seed}", flush=True)
        counts, is_complete = uvloop.run(
            weather(seed, tables, tables_at_once, pause_seconds, minutes, each)
        )
        for name, count in counts.items():
            print(f"{count:>8,}  {name.replace('_', ' ')}")
        print("Nothing was lost or doubled, and nobody timed out.")
        if not is_complete:
            sys.exit(f"But time ran out before {tables} tables and every kind of fault.")


if __name__ == "__main__":
    typer.run(main)

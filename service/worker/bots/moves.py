"""Plays the move that is due: a bot's own, or one for a player who is late or away."""

import asyncio
from dataclasses import dataclass, field

from ai.levels import THINK_MS
from engine.game import Move
from service.model.tables.table import Snapshot, Table
from service.model.work import Claim
from service.runtime.committer import Committer
from service.store.redis.clock import Clock
from service.tables.coach.strengths import seed_for_move
from service.tables.draft import Draft
from service.tables.play import absence
from service.worker.bots.observing import Observer
from service.worker.bots.thinking import WARM_UP_PAUSE_MS, Thinker
from service.worker.places import leave_place

# Covers what a move costs besides search, so that a forced one is not played any sooner.
_PACE_MARGIN_MS = 15
# If the search cannot be compiled at all, a game with a bot seed must still go on.
_LONGEST_WARM_UP_MS = 120_000


@dataclass
class BotMoves:
    observer: Observer
    thinker: Thinker
    committer: Committer
    clock: Clock
    _started_at: int = field(default=0, init=False)

    def start(self) -> None:
        self._started_at = self.clock.now()
        self.thinker.start_warming()

    async def run(self, _claim: Claim, snapshot: Snapshot) -> int | None:
        if self._awaits_search(snapshot.table):
            return WARM_UP_PAUSE_MS
        await self._move(snapshot)
        return None

    def _awaits_search(self, table: Table) -> bool:
        """Tell whether a seeded bot must wait, as its reply would differ without the search."""
        if table.setup.bot_seed is None or self.thinker.can_search(table.hosted.strategy):
            return False
        return self.clock.now() < self._started_at + _LONGEST_WARM_UP_MS

    async def _move(self, snapshot: Snapshot) -> None:
        """Have a bot choose the move that is due, and play it at the table's pace."""
        table, clock = snapshot.table, self.clock
        observation = await self.observer.observe(table)
        seat = observation.seat
        level, strength = table.bot_for(seat)
        play_at = 0 if table.turn_deadline else table.turn_started_at + table.setup.bot_delay_ms
        has_people = any(other.present_id for other in table.seats)
        if has_people:
            play_at = max(play_at, clock.now() + THINK_MS[level] + _PACE_MARGIN_MS)
        within = (play_at - clock.now()) / 1000
        move = await self.thinker.choose(
            observation,
            table.hosted.strategy,
            level,
            within,
            has_people=table.is_attended,
            strength=strength,
            seed=seed_for_move(table),
        )
        leave_place()
        while (wait_ms := play_at - clock.now()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(wait_ms / 1000)
        await self.committer.change(
            table.id, lambda draft: _play_if_unchanged(draft, table, seat, move), guess=snapshot
        )


def _play_if_unchanged(draft: Draft, seen: Table, seat: int, move: Move) -> None:
    """Play the bot's move if it is still the same turn. An emote or a rename does not spoil it."""
    if _turn_of(draft.table, seat) == _turn_of(seen, seat):
        absence.play_by_bot(draft, seat, move)


def _turn_of(table: Table, seat: int) -> tuple[object, ...]:
    return table.move_count, table.to_act, table.turn_started_at, table.seats[seat].bot

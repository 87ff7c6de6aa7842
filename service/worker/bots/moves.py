"""Plays the moves that are due: bots' own, those of late or absent players, and a window's."""

import asyncio
from dataclasses import dataclass, field
from functools import partial

from ai.levels import THINK_MS
from ai.observation import Observation
from engine.game import Move
from engine.legal_moves import legal_moves_for
from service.model.tables.table import Snapshot, Table
from service.model.work import Claim
from service.runtime import metrics
from service.runtime.committer import Committer
from service.store.redis.clock import Clock
from service.tables.coach.strengths import seed_for_move
from service.tables.draft import Draft
from service.tables.play import absence, time_banks
from service.tables.play.moves import close_window
from service.tables.schedule import due_moves
from service.worker.bots.observing import Observer
from service.worker.bots.thinking import WARM_UP_PAUSE_MS, Thinker
from service.worker.places import leave_place

# Covers what a move costs besides search, so that a forced one is not played any sooner.
_PACE_MARGIN_MS = 15
# Bots answer this long before a window ends, so that storing their answers does not delay it.
_WINDOW_MARGIN_MS = 150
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
        """Have bots choose the moves that are due, and play them at the table's pace."""
        table, clock = snapshot.table, self.clock
        due = due_moves(table)
        assert due, "the job runs only when its work is due"
        seats = due[1]
        if late := [seat for seat in seats if time_banks.runs_out_first(table, seat)]:
            lose = partial(_lose_if_unchanged, seen=table, seats=late)
            await self.committer.change(table.id, lose, guess=snapshot)
            if late == seats:
                return
            seats = [seat for seat in seats if seat not in late]
        observations = [await self.observer.observe(table, seat) for seat in seats]
        play_at = _play_at(table, seats, clock.now())
        moves = await asyncio.gather(*(self._choose(table, each, play_at) for each in observations))
        leave_place()
        while (wait_ms := play_at - clock.now()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(wait_ms / 1000)
        chosen = dict(zip(seats, moves, strict=True))
        await self.committer.change(
            table.id, lambda draft: _play_if_unchanged(draft, table, chosen), guess=snapshot
        )

    async def _choose(self, table: Table, observation: Observation, play_at: int) -> Move:
        seat, now = observation.seat, self.clock.now()
        level, strength = table.bot_for(seat)
        legal = legal_moves_for(table.rules, table.state, seat) if observation.is_sample else None
        thinking = self.thinker.choose(
            observation,
            table.hosted.strategy,
            level,
            (play_at - now) / 1000,
            has_people=table.is_attended,
            strength=strength,
            seed=seed_for_move(table, seat),
            legal=legal,
        )
        if not ((window := table.turn.window) and (timer := table.timer_of(seat))):
            return await thinking
        # A window that waited for a slow bot would show that the bot had something to think about.
        give_up_at = max(play_at, timer.runs_out_at - _WINDOW_MARGIN_MS)
        try:
            return await asyncio.wait_for(asyncio.shield(thinking), (give_up_at - now) / 1000)
        except TimeoutError:
            metrics.BOT_FALLBACKS.labels("overrun").inc()
            return window.default


def _play_at(table: Table, seats: list[int], now: int) -> int:
    """Return when the moves for these seats are played, which depends on nobody's secrets."""
    if not seats:
        return 0
    is_delayed = table.timer_of(seats[0]) is None
    play_at = table.asked_at(seats[0]) + table.setup.bot_delay_ms if is_delayed else 0
    if table.turn.window or any(seat.present_id for seat in table.seats):
        thinking_ms = sum(THINK_MS[table.bot_for(seat)[0]] for seat in seats)
        return max(play_at, now + thinking_ms + _PACE_MARGIN_MS)
    return play_at


def _play_if_unchanged(draft: Draft, seen: Table, moves: dict[int, Move]) -> None:
    """Play each move whose seat is as it was. An emote or another seat's choice spoils none.

    With no moves, close the window, unless a bot has yet to answer in it.
    """
    table = draft.table
    if moves:
        unchanged = (seat for seat in moves if _turn_of(table, seat) == _turn_of(seen, seat))
        absence.play_by_bots(draft, {seat: moves[seat] for seat in unchanged})
    elif due_moves(table) == due_moves(seen):
        close_window(draft)


def _lose_if_unchanged(draft: Draft, seen: Table, seats: list[int]) -> None:
    if late := [seat for seat in seats if _turn_of(draft.table, seat) == _turn_of(seen, seat)]:
        absence.lose_on_time(draft, late)


def _turn_of(table: Table, seat: int) -> tuple[object, ...]:
    is_unanswered = seat in table.unanswered_seats and not table.paused_at
    return table.move_count, is_unanswered, table.asked_at(seat), table.seats[seat].bot

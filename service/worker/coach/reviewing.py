"""Reviews finished games, one decision at a time.

Each judgement is stored as it is made, so a kill or a lost lease costs one decision's work at most.
"""

import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from ai.observation import observe
from ai.review.judgement import Judgement
from ai.review.judging import Allowance, can_judge, judge
from engine.legal_moves import legal_moves_for
from engine.turns import turn_of
from service.model.daily import PLAYERS_SEAT
from service.model.review import Review, ReviewedMove
from service.model.tables.log import Entry
from service.model.tables.table import Table
from service.model.work import Claim
from service.pacing import give_way
from service.runtime.history import History
from service.store.coach.reviews import ReviewStore
from service.store.redis.codec import Stored
from service.store.tables.table_store import TableStore
from service.store.work.queue import WorkStore
from service.tables.daily.scoring import allowance_after
from service.worker.bots.thinking import Thinker
from service.worker.results.concluding import Concluding, ConcludingStep

logger = logging.getLogger(__name__)

# A worker gives its claim back, and claims again, once this part of the lease has passed.
_PART_OF_LEASE = 0.3
_PAUSE_MS = 500
# From this attempt on, a decision whose search fails is left without a grade.
_LAST_ATTEMPT = 3


@dataclass
class Reviewing:
    reviews: ReviewStore
    tables: TableStore
    history: History
    work: WorkStore
    thinker: Thinker
    lease_seconds: float
    # What follows once a table's reviews are complete.
    then: Sequence[ConcludingStep]

    async def run(self, claim: Claim) -> int | None:
        """Do a part of a table's reviews, and return the milliseconds until the next, if any."""
        until = time.monotonic() + _PART_OF_LEASE * self.lease_seconds
        snapshot = await self.tables.load(claim.table_id)
        if snapshot and (unfinished := await self.reviews.unfinished(snapshot.table)):
            if not self.thinker.can_search(snapshot.table.hosted.strategy):
                return _PAUSE_MS
            seat = max(unfinished, key=lambda seat: len(unfinished[seat].value.moves))
            await self._continue(claim, snapshot.table, seat, unfinished[seat], until)
            return 0
        if snapshot:
            await Concluding(self.then).run(snapshot.table)
        await self.work.finish(claim)
        # A seat that was asked for just now found the work still in the queue.
        if snapshot and (unfinished := await self.reviews.unfinished(snapshot.table)):
            await self.reviews.ask(snapshot.table, min(unfinished), claim.line)
        return None

    async def _continue(
        self, claim: Claim, table: Table, seat: int, stored: Stored[Review], until: float
    ) -> None:
        """Judge the seat's next decisions: at least one, and more until that time."""
        states = await self.history.states(table)
        entries = await self.tables.entries(table, 0, table.version)
        decisions = await self._decisions(table, seat, states)
        while not (review := stored.value).is_complete:
            if left := decisions[len(review.moves) :]:
                move = left[0]
                allowance = (
                    allowance_after(len(review.moves))
                    if table.daily and seat == PLAYERS_SEAT
                    else Allowance(len(decisions), len(left), review.cpu_seconds)
                )
                judgement, seconds = await self._judge(
                    claim, table, seat, move, states[move.number - 1], entries, allowance
                )
                moves = (*review.moves, replace(move, judgement=judgement))
                review = Review(moves, review.cpu_seconds + seconds)
            review = replace(review, is_complete=len(left) <= 1)
            saved = await self.reviews.advance(table, seat, stored, review)
            if saved is None or time.monotonic() > until:
                return
            stored = saved

    async def _decisions(self, table: Table, seat: int, states: list[Any]) -> list[ReviewedMove]:
        """Return the seat's moves that are to be judged."""
        decisions = []
        for number, played in enumerate(await self.tables.moves(table, 0, table.move_count), 1):
            if played.seat == seat and number > table.preset_move_count:
                is_forced = legal_moves_for(table.rules, states[number - 1], seat).count() == 1
                if not is_forced or number - table.preset_move_count == len(table.seats) == 1:
                    decisions.append(
                        ReviewedMove(number, played.notation, played.by_bot, is_forced)
                    )
                await give_way()
        return decisions

    async def _judge(
        self,
        claim: Claim,
        table: Table,
        seat: int,
        move: ReviewedMove,
        state: Any,
        entries: list[Entry],
        allowance: Allowance | None,
    ) -> tuple[Judgement | None, float]:
        rules, strategy = table.rules, table.hosted.strategy
        if allowance is None or not can_judge(strategy):
            return None, 0
        # The seat saw none of the moves that were made at once with its own.
        first_of_turn = move.number - turn_of(rules, state).seats.index(seat)
        earlier = (
            entry.event
            for entry in entries
            if entry.is_of_the_game and (entry.move_number or 0) < first_of_turn
        )
        observation = observe(rules, len(table.seats), table.options, state, earlier, seat)
        played = rules.parse_move(move.notation)
        began = time.monotonic()
        try:
            return await self.thinker.study(
                partial(judge, observation, played, strategy, allowance), strategy
            )
        except Exception:
            if claim.attempt < _LAST_ATTEMPT:
                raise
            facts = {"table": table.id, "move": move.number}
            logger.exception("a review left a decision without a grade", extra=facts)
            return None, time.monotonic() - began

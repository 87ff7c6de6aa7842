"""Hints, which the workers compute from the asking seat's knowledge alone."""

import asyncio
from dataclasses import dataclass

from service.actions.caller import Caller
from service.actions.play.reading import TableReader
from service.model.errors import UserErrorCode, refused, unavailable
from service.model.tables.table import Snapshot, Status
from service.model.validation import check_range
from service.model.work import MAX_SUGGESTIONS, Suggestion
from service.store.coach.hints import HintStore
from service.store.safety.rates import Rate, RateLimiter
from service.tables import refusals

_POLL_SECONDS = 0.04
_POLLS = 200


@dataclass(frozen=True)
class Hints:
    reader: TableReader
    hints: HintStore
    rates: RateLimiter

    async def suggest(
        self, caller: Caller, table_id: str, move_number: int | None, count: int
    ) -> tuple[Snapshot, list[Suggestion]]:
        """Return the table and the caller's best moves, each with its chance and reason."""
        account = await caller.account()
        check_range("first", count, 1, MAX_SUGGESTIONS)
        snapshot = await self.reader.load_visible(caller, table_id)
        table = snapshot.table
        if table.setup.rated:
            raise refused(UserErrorCode.NOT_ALLOWED, "no_hints_when_rated")
        if not table.setup.hints:
            raise refused(UserErrorCode.NOT_ALLOWED, "hints_are_off")
        refusals.require_status(table, Status.PLAYING)
        if move_number is not None:
            refusals.require_move_number(table, move_number)
        seat = refusals.require_turn(table, table.seat_of(account.id))
        await self.rates.spend(Rate.HINT, account.id)
        for _ in range(_POLLS):
            if (suggestions := await self.hints.ask(table, seat, account.id)) is not None:
                return snapshot, suggestions[:count]
            await asyncio.sleep(_POLL_SECONDS)
            latest = (await self.reader.load_visible(caller, table_id)).table
            refusals.require_move_number(latest, table.move_count + 1)
            refusals.require_turn(latest, seat)
        raise unavailable("hint_not_ready")

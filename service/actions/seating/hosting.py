"""Use cases for the host of a waiting table."""

from dataclasses import dataclass

from ai.levels import Level, nearest_level
from service.actions.caller import Caller
from service.actions.coach.match_me import MatchMe
from service.actions.safety.storage import NOTE_BYTES, spend_storage
from service.model import ids
from service.model.errors import UserErrorCode, invalid, no_such_player, refused
from service.model.requests import request_mark
from service.model.tables import log
from service.model.tables.seat import BotReason
from service.model.tables.table import AbandonReason, Snapshot, Status
from service.model.validation import check_range
from service.runtime.committer import Committer
from service.store.safety.rates import Rate, RateLimiter
from service.tables.coach.strengths import check_strength
from service.tables.draft import Draft
from service.tables.play.moves import abandon
from service.tables.refusals import require_host, require_not_binding, require_status
from service.tables.seating import seat_filling, seat_order


@dataclass(frozen=True)
class Hosting:
    committer: Committer
    rates: RateLimiter
    match_me: MatchMe

    async def start_table(self, caller: Caller, table_id: str) -> Snapshot:
        account = await caller.account()

        def start(draft: Draft) -> None:
            require_host(draft.table, account.id)
            if draft.table.state is None:
                require_status(draft.table, Status.WAITING)
                seat_filling.fill_and_start(draft)

        return await self.committer.change(table_id, start)

    async def cancel_table(self, caller: Caller, table_id: str) -> Snapshot:
        account = await caller.account()

        def cancel(draft: Draft) -> None:
            require_host(draft.table, account.id)
            table = draft.table
            if table.abandon_reason is not AbandonReason.CANCELLED or table.aborted_by is not None:
                require_status(draft.table, Status.WAITING)
                require_not_binding(table)
                abandon(draft, AbandonReason.CANCELLED)

        return await self.committer.change(table_id, cancel)

    async def add_bot(
        self,
        caller: Caller,
        table_id: str,
        level: Level | None,
        request_id: str | None = None,
        *,
        strength: int | None = None,
        match_me: bool = False,
    ) -> Snapshot:
        account = await caller.account()
        check_strength(strength, match_me)
        request = request_mark(account, "add bot", request_id, level, strength, match_me)

        async def add(draft: Draft) -> None:
            table = draft.table
            require_host(table, account.id)
            require_status(table, Status.WAITING)
            if not table.free_seats:
                raise refused(UserErrorCode.TABLE_FULL, "table_full")
            await self.rates.spend(Rate.TABLE, account.id)
            await spend_storage(self.rates, caller, account.id, NOTE_BYTES)
            draft.count_repeatable_change()
            seat = seat_order.in_order(table, table.free_seats, seat_order.BOTS)[-1]
            chosen = strength
            if match_me:
                chosen = await self.match_me.strength_for(account.id, table.game, len(table.seats))
            named = nearest_level(chosen) if chosen else level
            bot = (named, chosen) if named else table.bot_for(seat)
            seat_filling.seat_bot(draft, seat, *bot, BotReason.INVITED)
            draft.update_seat(seat, is_matched=match_me)
            seat_filling.start_if_full(draft)

        return await self.committer.change(table_id, add, request=request)

    async def remove_bot(
        self, caller: Caller, table_id: str, seat: int, request_id: str | None = None
    ) -> Snapshot:
        account = await caller.account()
        request = request_mark(account, "remove bot", request_id, seat)

        def remove(draft: Draft) -> None:
            table = draft.table
            require_host(table, account.id)
            require_status(table, Status.WAITING)
            check_range("seat", seat, 0, len(table.seats) - 1)
            if table.seats[seat].is_human:
                raise invalid("seat", "seat_has_player")
            if table.seats[seat].bot:
                draft.emit(log.BotRemoved(seat))
                draft.update_seat(seat, bot=None, strength=None, bot_reason=None)
                draft.update_seat(seat, is_matched=False, since=draft.table.version)

        return await self.committer.change(table_id, remove, request=request)

    async def remove_player(
        self, caller: Caller, table_id: str, player_id: str, request_id: str | None = None
    ) -> Snapshot:
        """Take a person out before the start. If they are not there, nothing changes."""
        account = await caller.account()
        if not ids.is_player_id(player_id):
            raise no_such_player()
        request = request_mark(account, "remove player", request_id, player_id)

        def remove(draft: Draft) -> None:
            table = draft.table
            require_host(table, account.id)
            if player_id == account.id:
                raise invalid("playerId", "not_yourself")
            if table.has_seated(player_id) or table.seat_kept_for(player_id) is not None:
                require_status(table, Status.WAITING)
                require_not_binding(table)
                seat_filling.remove_person(draft, player_id)

        return await self.committer.change(table_id, remove, request=request)

"""Use cases for someone seated at a table.

Leaving, and any repeat after it, may give a table that the caller can no longer see.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from engine.errors import MalformedMoveError
from service.actions.caller import Caller
from service.actions.safety.storage import NOTE_BYTES, LongGames, spend_storage
from service.model.errors import UserErrorCode, refused
from service.model.players.player import Account
from service.model.requests import request_mark
from service.model.tables import log
from service.model.tables.table import Snapshot, Status, Table
from service.model.tables.turn import Choice
from service.runtime.committer import Committer
from service.runtime.feeds import Feeds
from service.runtime.subscribers import Subscribers
from service.store.safety.blocks import BlockStore
from service.store.safety.rates import Rate, RateLimiter
from service.store.tables.table_store import TableStore
from service.tables import refusals
from service.tables.draft import Draft
from service.tables.play import absence, moves, time_banks


@dataclass(frozen=True)
class Playing:
    committer: Committer
    tables: TableStore
    feeds: Feeds
    subscribers: Subscribers
    rates: RateLimiter
    blocks: BlockStore
    long_games: LongGames = field(default_factory=LongGames)

    async def play_move(
        self, caller: Caller, table_id: str, notation: str, move_number: int
    ) -> Snapshot:
        """Play the caller's move. The same move and number again succeeds and changes nothing."""
        player_id = await caller.player_id(self.subscribers)
        await self.rates.spend_prepaid(Rate.MOVE, player_id)
        await self.long_games.collect(self.rates, caller, player_id)

        async def move(draft: Draft) -> None:
            table = draft.table
            if await self._was_played(table, player_id, notation, move_number):
                return
            refusals.require_visible(table, player_id)
            refusals.require_move_number(table, move_number)
            seat = refusals.require_turn(table, table.seat_of(player_id))
            if table.seats[seat].missed_turns and not table.turn.window:
                draft.update_seat(seat, missed_turns=0)
            draft.note_attempt(seat, notation, by_bot=False)
            time_banks.settle(draft, seat, earns_increment=True)
            moves.make_move(draft, seat, moves.parse_move(table, notation), by_bot=False)

        played = await self.committer.change(table_id, move, guess=self.feeds.latest(table_id))
        self.long_games.note_move(played.table, player_id)
        return played

    async def _was_played(
        self, table: Table, player_id: str, notation: str, move_number: int
    ) -> bool:
        """Tell whether this player has already played this very move under this number."""
        turn: Sequence[log.PlayedMove | Choice] = ()
        if move_number == table.move_count + 1:
            turn = table.choices
        elif 1 <= move_number <= table.move_count:
            # All the moves of a turn are sent with the number of its first.
            through = min(table.move_count, move_number - 1 + len(table.seats))
            later = await self.tables.moves(table, move_number - 1, through)
            turn = [played for place, played in enumerate(later) if played.place == place]
        for played in turn:
            if not played.by_bot and played.seat == table.seat_showing(player_id):
                with suppress(MalformedMoveError):
                    return bool(table.rules.parse_move(notation).notation == played.notation)
        return False

    async def resign(self, caller: Caller, table_id: str) -> Snapshot:
        account = await caller.account()

        def give_up(draft: Draft) -> None:
            table = draft.table
            if any(s.forfeited_at and s.person and s.person.id == account.id for s in table.seats):
                return
            seat = refusals.require_seat(table, account.id)
            refusals.require_status(table, Status.PLAYING)
            if seat in table.seats_out:
                raise refused(UserErrorCode.NOT_ALLOWED, "seat_is_out")
            absence.resign(draft, seat)

        return await self.committer.change(table_id, give_up)

    async def reclaim_seat(
        self, caller: Caller, table_id: str, request_id: str | None = None
    ) -> Snapshot:
        account = await caller.account()
        request = request_mark(account, "reclaim", request_id)

        def take_back(draft: Draft) -> None:
            seat = refusals.require_seat(draft.table, account.id)
            if draft.table.seats[seat].forfeited_at:
                raise refused(UserErrorCode.NOT_ALLOWED, "seat_given_up")
            if draft.table.seats[seat].bot:
                refusals.require_status(draft.table, Status.PLAYING)
                absence.reclaim(draft, seat)

        return await self.committer.change(table_id, take_back, request=request)

    async def leave_table(
        self,
        caller: Caller,
        table_id: str,
        request_id: str | None = None,
        *,
        only_if_waiting: bool = False,
    ) -> Snapshot:
        account = await caller.account()
        request = request_mark(account, "leave", request_id)
        return await self.committer.change(
            table_id, lambda draft: _leave(draft, account, only_if_waiting), request=request
        )

    async def send_emote(
        self, caller: Caller, table_id: str, emote: log.Emote, request_id: str | None = None
    ) -> Snapshot:
        account = await caller.account()
        request = request_mark(account, "emote", request_id, emote)
        if repeat := await self.committer.find_repeat(table_id, request):
            return repeat
        await self.rates.spend(Rate.EMOTE, account.id)
        await spend_storage(self.rates, caller, account.id, NOTE_BYTES)

        async def say(draft: Draft) -> None:
            seat = refusals.require_seat(draft.table, account.id)
            if draft.table.status is Status.ABANDONED:
                raise refusals.wrong_status(draft.table)
            draft.count_repeatable_change()
            seated = [other.present_id for other in draft.table.seats]
            shunned = (await self.blocks.between(account.id, seated)).either_way
            hidden_from = tuple(index for index, other in enumerate(seated) if other in shunned)
            draft.emit(log.EmoteSent(seat, emote, hidden_from))

        return await self.committer.change(table_id, say, request=request)


def _leave(draft: Draft, account: Account, only_if_waiting: bool) -> None:
    table = draft.table
    if table.has_member(account.id):
        if only_if_waiting:
            refusals.require_status(table, Status.WAITING)
        if table.is_open:
            absence.leave(draft, account)
    elif not table.remembers(account):
        refusals.require_seat(table, account.id)

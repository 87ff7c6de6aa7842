"""Trying again from a move of a finished game, and taking a move back."""

from dataclasses import dataclass

from msgspec.structs import replace

from service.actions.caller import Caller
from service.actions.play.reading import TableReader
from service.actions.safety.storage import MOVE_BYTES, TABLE_BYTES, claim_storage
from service.actions.seating.my_tables import MyTables
from service.actions.seating.opening import Opening
from service.model import ids
from service.model.players.player import Account
from service.model.requests import request_mark
from service.model.tables.purposes import Practice
from service.model.tables.table import Snapshot, Table
from service.pacing import give_way
from service.runtime.committer import Committer
from service.store.safety.rates import Rate, RateLimiter
from service.store.tables.table_store import TableStore
from service.tables.coach import practice
from service.tables.coach.strengths import check_strength
from service.tables.draft import Draft

# Copying a long game costs a node and Redis as much as playing it, in one call.
_MOVES_PER_RATE_UNIT = 200


@dataclass(frozen=True)
class Practising:
    reader: TableReader
    tables: TableStore
    committer: Committer
    opening: Opening
    my_tables: MyTables
    rates: RateLimiter

    async def practice_from(
        self,
        caller: Caller,
        table_id: str,
        after_move: int,
        seat: int | None = None,
        strength: int | None = None,
        request_id: str | None = None,
    ) -> Snapshot:
        """Open a table at which the caller plays on against bots after a move of another game.

        If that game is running, they resign it. That comes after every check, so that a refusal
        costs them nothing, and before the new table is stored, so that the two never run together.
        A retry after a failure between those steps finds a finished game, and goes on from it.
        """
        account = await caller.account()
        check_strength(strength, match_me=False)
        request = request_mark(
            account, "practice", request_id, table_id, after_move, seat, strength
        )
        new_id = ids.new_table_id(request.key if request else None)
        if repeat := await self.committer.find_repeat(new_id, request):
            return repeat
        source = (await self.reader.load_visible(caller, table_id)).table
        practice.check_source(source, account.id, after_move)
        if after_move < source.move_count:
            # Moves that were made at once are tried again together.
            (following,) = await self.tables.moves(source, after_move, after_move + 1)
            after_move -= following.place
        seat = practice.seat_to_take(source, account.id, seat)
        await self.opening.pauses.require_open(source.game, caller.translator)
        await self.rates.spend(Rate.PRACTICE, account.id, 1 + after_move // _MOVES_PER_RATE_UNIT)
        await self.rates.spend(Rate.TABLE, account.id)
        await claim_storage(self.rates, caller, TABLE_BYTES + after_move * MOVE_BYTES)
        draft = await self._copy(source, after_move, new_id, account, seat, strength)
        await self.my_tables.admit(account.id, new_id, replaces_one=source.is_open)
        if source.is_open:
            await self.committer.change(
                source.id, lambda old: practice.give_up_for_take_back(old, account.id)
            )
        return (
            await self.committer.create(draft, request)
            or await self.committer.find_repeat(new_id, request)
            or await self.reader.load_visible(caller, new_id)
        )

    async def _copy(
        self,
        source: Table,
        after_move: int,
        new_id: str,
        account: Account,
        seat: int,
        strength: int | None,
    ) -> Draft:
        """Return a new table, not stored yet, at which the first moves have been played again."""
        bots = practice.bots_for(source, seat, strength)
        setup = practice.setup_for(source, account.id, bots, strength)
        table = await self.opening.new_table(
            new_id, source.hosted, setup, source.options, source.seed
        )
        preset = min(source.preset_move_count, after_move)
        table = replace(table, practice=Practice(source.id, after_move), preset_move_count=preset)
        draft = practice.first_draft(table, account.person, bots)
        for played in await self.tables.moves(source, 0, after_move):
            practice.copy_move(draft, played)
            await give_way()
        return draft

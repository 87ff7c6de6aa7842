"""Quick match: a seat at a waiting table, or a new table that bots will fill."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec.structs import replace

from ai.levels import Level
from engine.sides import teams_of
from service.actions.caller import Caller
from service.actions.matchmaking.candidates import Candidates, Seeker
from service.actions.safety.storage import TABLE_BYTES, claim_storage
from service.actions.seating.inviting import Inviting
from service.actions.seating.joining import Joining
from service.actions.seating.opening import Opening
from service.model import ids
from service.model.catalogue import Catalogue, HostedGame
from service.model.errors import ServiceError, UserErrorCode, invalid, unavailable
from service.model.players.player import Account
from service.model.requests import RequestMark, is_repeat, request_mark
from service.model.settings import Settings
from service.model.tables.purposes import Search
from service.model.tables.seat import Invitee
from service.model.tables.setup import Bank, SeatOrder, Setup, Visibility
from service.model.tables.table import Snapshot
from service.store.players.player_store import PlayerStore
from service.store.redis.clock import Clock
from service.store.redis.locks import Locks
from service.store.safety.rates import Rate, RateLimiter
from service.store.tables.table_store import TableStore, skipping_unreadable

_LOST_RACE = (UserErrorCode.TABLE_FULL, UserErrorCode.WRONG_STATUS, UserErrorCode.NOT_FOUND)


class _Wish(NamedTuple):
    """Who asks for a match, and for what kind of table."""

    account: Account
    game: HostedGame
    setup: Setup
    options: Any
    request: RequestMark | None
    seeker: Seeker
    partners: Sequence[Invitee] = ()


@dataclass(frozen=True)
class QuickMatch:
    catalogue: Catalogue
    opening: Opening
    joining: Joining
    inviting: Inviting
    candidates: Candidates
    tables: TableStore
    players: PlayerStore
    locks: Locks
    rates: RateLimiter
    clock: Clock
    settings: Settings

    async def find_seat(
        self,
        caller: Caller,
        game_key: str,
        seats: int,
        *,
        rated: bool = False,
        turn_seconds: int | None = None,
        bank: Bank | None = None,
        fill_with: Level = Level.HARD,
        wait_for_close_rating: bool = False,
        strength: int | None = None,
        match_me: bool = False,
        hints: bool = True,
        options_by_game: Mapping[str, Any] | None = None,
        partner_ids: Sequence[str] = (),
        request_id: str | None = None,
    ) -> Snapshot:
        """Seat the caller at a waiting public table of this kind, or open one for them."""
        account, game = await caller.account(), self.catalogue[game_key]
        usual_clock = self.settings.quick_match_rated_turn_seconds if rated and not bank else None
        setup = Setup(
            seats,
            fill_with=fill_with,
            fill_after_seconds=self.settings.quick_match_wait_seconds,
            visibility=Visibility.PUBLIC,
            turn_seconds=usual_clock if turn_seconds is None else turn_seconds,
            bank=bank,
            rated=rated,
            strength=strength,
            match_me=match_me,
            hints=hints,
            seat_order=SeatOrder.RANDOM,
        )
        options = self.opening.checked_options(game, setup, options_by_game or {})
        if wait_for_close_rating and not rated:
            raise invalid("waitForCloseRating", "close_rating_needs_rated")
        partner_ids = sorted(set(partner_ids) - {account.id})
        if partner_ids and wait_for_close_rating:
            raise invalid("waitForCloseRating", "close_rating_needs_alone")
        if len(partner_ids) >= (most := max(map(len, teams_of(game.rules, seats, options)))):
            raise invalid("partnerIds", "too_many_partners", most=most - 1)
        asked = (
            game.key,
            seats,
            rated,
            turn_seconds,
            bank,
            wait_for_close_rating,
            hints,
            *partner_ids,
        )
        details = (fill_with, strength, match_me, *(options_by_game or {}).values())
        request = request_mark(account, "match", request_id, *asked, *details)
        now = self.clock.now()
        seeker = Seeker(account.person, game, setup, options, wait_for_close_rating, now)
        wish = _Wish(account, game, setup, options, request, seeker)
        # Overlapping retries would otherwise each take a seat, and partners each a table.
        async with self.locks.held(":".join(sorted([account.id, *partner_ids]))):
            if earlier := await self._earlier_answer(wish):
                return earlier
            await self.rates.spend(Rate.TABLE, account.id)
            await self.opening.pauses.require_open(game.key, caller.translator)
            await claim_storage(self.rates, caller, TABLE_BYTES)
            if partner_ids:
                wish = await self._with_partners(caller, wish, partner_ids)
            if seated := await self._join_waiting(wish):
                return seated
            # Two who ask at once would otherwise each wait alone at a table of their own.
            async with self.locks.held(seeker.lobby_index):
                return await self._join_waiting(wish) or await self._open_table(wish)

    async def _with_partners(
        self, caller: Caller, wish: _Wish, partner_ids: Sequence[str]
    ) -> _Wish:
        partners = await self.inviting.checked_invitees(caller, partner_ids, "partnerIds")
        seeker = wish.seeker._replace(partners=tuple(each.person for each in partners))
        return wish._replace(seeker=seeker, partners=partners)

    async def _earlier_answer(self, wish: _Wish) -> Snapshot | None:
        """Return the table at which this same request seated the player before, if it did."""
        answer = await self.players.recall(wish.request.key) if wish.request else None
        table_id, _, digest = (answer or "").partition(" ")
        snapshot = await self.tables.load(table_id)
        while snapshot and snapshot.table.moved_to:
            snapshot = await self.tables.load(snapshot.table.moved_to)
        is_seated = snapshot is not None and snapshot.table.remembers(wish.account)
        return snapshot if is_seated and is_repeat(wish.request, bytes.fromhex(digest)) else None

    async def _join_waiting(self, wish: _Wish) -> Snapshot | None:
        for table in await self.candidates.tables_for(wish.seeker):
            await self._remember(wish, table.id)
            try:
                with skipping_unreadable(table.id):
                    return await self.joining.take_seat(
                        wish.account, table.id, is_match=True, partners=wish.partners
                    )
            except ServiceError as error:
                if error.code not in _LOST_RACE:
                    raise
        return None

    async def _open_table(self, wish: _Wish) -> Snapshot:
        table_id = ids.new_table_id()
        setup = await self.opening.match_me.settle(wish.account.id, wish.game.key, wish.setup)
        table = await self.opening.new_table(table_id, wish.game, setup, wish.options)
        table = replace(table, is_peoples_match=not wish.account.person.is_program)
        if wish.seeker.may_be_relocated:
            table = replace(table, search=Search())
        await self._remember(wish, table_id)
        if opened := await self.opening.open_table(wish.account, table, partners=wish.partners):
            return opened
        raise unavailable()

    async def _remember(self, wish: _Wish, table_id: str) -> None:
        """Note the table before sitting, so that a retry after any crash can look there."""
        if wish.request:
            key, digest = wish.request
            await self.players.remember(key, f"{table_id} {digest.hex()}")

"""A rematch: one new table for a finished game's players."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from service.actions.caller import Caller
from service.actions.play.reading import TableReader
from service.actions.safety.storage import claim_storage, table_bytes
from service.actions.seating.joining import Joining
from service.actions.seating.my_tables import MyTables
from service.actions.seating.opening import Opening
from service.model.errors import ServiceError, UserErrorCode, refused
from service.model.tables import log
from service.model.tables.seat import Awaited, Seat
from service.model.tables.setup import Setup
from service.model.tables.table import Snapshot, Status, Table
from service.runtime.committer import Committer
from service.store.safety.blocks import BlockStore
from service.store.safety.rates import Rate, RateLimiter
from service.store.tables.table_store import TableStore
from service.tables.coach.strengths import setup_to_match_again
from service.tables.draft import Draft
from service.tables.refusals import require_seat, require_status
from service.tables.seating import kept_seats, seat_order
from service.tables.seating.rematch_standing import came_to_nothing

# Each offer is pushed to the others' phones, and they cannot turn it off.
MAX_OFFERS = 5


@dataclass(frozen=True)
class Rematches:
    reader: TableReader
    tables: TableStore
    committer: Committer
    opening: Opening
    joining: Joining
    my_tables: MyTables
    blocks: BlockStore
    rates: RateLimiter

    async def rematch(self, caller: Caller, table_id: str) -> Snapshot:
        """Seat the caller at the one new table for this game's players, opening it if need be.

        The seats are rotated. Each who asks takes theirs, and the game starts when all have.
        Whoever has blocked the first to ask is not told, though their seat is kept like any other.
        """
        account = await caller.account()
        old = (await self.reader.load_visible(caller, table_id)).table
        is_all_bots = not any(seat.is_human for seat in old.seats)
        if old.seat_of(account.id) is None and not (old.is_host(account.id) and is_all_bots):
            raise refused(UserErrorCode.NOT_ALLOWED, "not_seated")
        require_status(old, Status.FINISHED)
        await self.rates.spend(Rate.TABLE, account.id)
        others = {seat.present_id for seat in old.seats} - {account.id}
        blocks = await self.blocks.between(account.id, others)
        if blocks.made:
            raise refused(UserErrorCode.NOT_ALLOWED, "opponent_is_blocked")
        rematch_id = old.rematch_id
        offered = await self.tables.load(rematch_id)
        if offered and came_to_nothing(offered.table):
            if old.rematch_offers >= MAX_OFFERS:
                raise refused(
                    UserErrorCode.LIMIT_REACHED, "too_many_rematch_offers", most=MAX_OFFERS
                )
            rematch_id = offered.table.rematch_id
            offered = await self.tables.load(rematch_id)
        created = None
        if offered is None:
            await self.opening.pauses.require_open(old.game, caller.translator)
            await claim_storage(self.rates, caller, table_bytes(old.rules, old.setup, old.options))
            # It keeps the old rules, and waits for its players until the host starts it with bots.
            old_setup = setup_to_match_again(old).copied_for(account.id, *filter(None, others))
            setup = replace(old_setup, fill_after_seconds=None, bot_seed=None)
            if old.is_host(account.id):
                setup = await self.opening.match_me.settle(account.id, old.game, setup)
            table = await self.opening.new_table(rematch_id, old.hosted, setup, old.options)
            seats = (_matched_anew(seat, old_setup, setup) for seat in seat_order.rotated(old))
            old_seats = tuple(_as_awaited(seat, blocks.received) for seat in seats)
            # First, so that a refusal leaves the others' lists as they were.
            await self.my_tables.admit(account.id, rematch_id)
            for other in filter(None, others - blocks.received):
                await self._list_kept_seat(other, table)
            for author in filter(setup.has_metadata_by, blocks.received):
                await self.my_tables.memberships.add_as_closed(author, table.id, table.created_at)
            table = replace(table, rematch_of=old.id)
            created = await self.opening.open_table(account, table, old_seats=old_seats)
        hidden_from = tuple(
            index for index, seat in enumerate(old.seats) if seat.present_id in blocks.received
        )

        def offer(draft: Draft) -> None:
            offers = draft.table.rematch_offers
            is_news = not offers or rematch_id != old.rematch_id
            if is_news and draft.table.rematch_id == old.rematch_id:
                draft.update(
                    rematch_offers=offers + 1,
                    rematch_id=rematch_id,
                    rematch_hidden_from=hidden_from,
                )
                draft.emit(log.RematchOffered(draft.table.seat_of(account.id), hidden_from))

        await self.committer.change(old.id, offer)
        if created:
            await self._show_again(old, others - blocks.received)
        if created or is_all_bots:
            return created or await self.reader.load_visible(caller, rematch_id)
        return await self.joining.take_seat(account, rematch_id)

    async def decline_rematch(self, caller: Caller, table_id: str) -> Snapshot:
        """Free the seat that is kept for the caller, and return the finished table.

        A seat that they have already taken stays theirs.
        """
        account = await caller.account()
        old = await self.reader.load_visible(caller, table_id)
        require_seat(old.table, account.id)
        require_status(old.table, Status.FINISHED)
        if offered := await self.tables.load(old.table.rematch_id):
            await self.committer.change(
                offered.table.id,
                lambda draft: kept_seats.decline(draft, account.id),
                guess=offered,
            )
        return old

    async def _list_kept_seat(self, player_id: str, table: Table) -> None:
        memberships = self.my_tables.memberships
        if await self.my_tables.has_room_for_kept_seat(player_id):
            await memberships.add(player_id, table.id)
        else:
            await memberships.add_as_closed(player_id, table.id, table.created_at)

    async def _show_again(self, old: Table, player_ids: Iterable[str | None]) -> None:
        """Send the finished table once more to these players, whose subscriptions let go of it."""
        for player_id in filter(None, player_ids):
            with suppress(ServiceError):
                await self.my_tables.memberships.announce(player_id, old.id)


def _matched_anew(seat: Seat, old: Setup, new: Setup) -> Seat:
    """Give the new table's strength to a bot that had the old table's."""
    if seat.strength is None or seat.strength != old.strength:
        return seat
    return replace(seat, bot=new.fill_with, strength=new.strength)


def _as_awaited(seat: Seat, silent_ids: frozenset[str]) -> Seat:
    if seat.person is None:
        return seat
    person = seat.person
    awaited = Awaited(person.name, is_silent=person.id in silent_ids, is_program=person.is_program)
    return replace(seat, awaited=awaited)

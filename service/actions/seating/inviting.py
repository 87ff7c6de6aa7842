"""Inviting named players to a table, and declining."""

from collections.abc import Sequence
from dataclasses import dataclass

from service.actions.caller import Caller
from service.actions.safety.storage import NOTE_BYTES, spend_storage
from service.actions.seating.my_tables import MyTables
from service.model.errors import UserErrorCode, invalid, refused
from service.model.players.player import Person
from service.model.requests import request_mark
from service.model.tables.seat import Invitee
from service.model.tables.table import Snapshot, Status
from service.runtime.committer import Committer
from service.store.players.player_store import PlayerStore
from service.store.safety.blocks import BlockStore
from service.store.safety.rates import Rate, RateLimiter
from service.tables.draft import Draft
from service.tables.play import absence
from service.tables.refusals import require_host, require_status, require_visible
from service.tables.seating import kept_seats, seat_filling


@dataclass(frozen=True)
class Inviting:
    players: PlayerStore
    blocks: BlockStore
    my_tables: MyTables
    committer: Committer
    rates: RateLimiter

    async def invite_players(
        self,
        caller: Caller,
        table_id: str,
        player_ids: Sequence[str],
        request_id: str | None = None,
    ) -> Snapshot:
        """Keep a seat for each of the players, or for none if one is refused.

        For someone who has blocked the host the seat is kept too, but they are not told.
        """
        account = await caller.account()
        if not player_ids:
            raise invalid("playerIds", "nobody_to_invite")
        request = request_mark(account, "invite", request_id, player_ids)

        async def invite(draft: Draft) -> None:
            table = draft.table
            require_host(table, account.id)
            wanted = [
                player_id
                for player_id in dict.fromkeys(player_ids)
                if not table.has_member(player_id) and table.seat_kept_for(player_id) is None
            ]
            if not wanted:
                return
            require_status(table, Status.WAITING)
            if len(wanted) > len(table.free_seats):
                raise refused(UserErrorCode.TABLE_FULL, "too_few_free_seats", field="playerIds")
            invitees = await self.checked_invitees(caller, wanted, "playerIds")
            seat_filling.end_search(draft)
            kept_seats.invite(draft, invitees)
            await self.my_tables.list_invitation(invitees, table_id, "playerIds")

        return await self.committer.change(table_id, invite, request=request)

    async def decline_invitation(self, caller: Caller, table_id: str) -> None:
        """Free the seat that is kept for the caller, if there still is one."""
        account = await caller.account()

        def decline(draft: Draft) -> None:
            if draft.table.seat_kept_for(account.id) is not None:
                # A private table is hidden from now on, and a retry must still succeed.
                absence.note_departure(draft, account)
                kept_seats.decline(draft, account.id)
            elif not draft.table.remembers(account):
                require_visible(draft.table, account.id)

        await self.committer.change(table_id, decline)

    async def checked_invitees(
        self, caller: Caller, player_ids: Sequence[str], field: str
    ) -> list[Invitee]:
        """Return the players whom the caller wants to invite, or refuse if any cannot be."""
        account = await caller.account()
        await self.rates.spend(Rate.INVITATION, account.id, len(player_ids))
        await spend_storage(self.rates, caller, account.id, NOTE_BYTES * len(player_ids))
        people = [await self._person(player_id, field) for player_id in player_ids]
        blocks = await self.blocks.between(account.id, player_ids)
        if blocks.made:
            raise refused(UserErrorCode.NOT_ALLOWED, "invited_is_blocked", field=field)
        for player_id in set(player_ids) - blocks.received:
            if not await self.my_tables.has_room_for_kept_seat(player_id):
                raise refused(UserErrorCode.LIMIT_REACHED, "too_many_invitations", field=field)
        return [Invitee(person, person.id in blocks.received) for person in people]

    async def _person(self, player_id: str, field: str) -> Person:
        person = await self.players.find_unless_closed(player_id)
        if person is None:
            raise refused(UserErrorCode.NOT_FOUND, "no_such_player", field=field)
        return person

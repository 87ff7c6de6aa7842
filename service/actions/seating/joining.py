"""Use cases that find a table by its id or invite code and take a seat at it."""

from collections.abc import Sequence
from dataclasses import dataclass

from service.actions.caller import Caller
from service.actions.matchmaking.candidates import is_kept_apart, tables_to_meet
from service.actions.play.reading import TableReader
from service.actions.safety.code_guesses import Guess
from service.actions.safety.storage import NOTE_BYTES, spend_storage
from service.actions.seating.my_tables import MyTables
from service.model import ids
from service.model.errors import UserErrorCode, invalid, refused
from service.model.players.player import Account
from service.model.requests import RequestMark, request_mark
from service.model.settings import Settings
from service.model.tables.seat import Invitee
from service.model.tables.table import Snapshot
from service.runtime.committer import Committer
from service.store.safety.blocks import BlockStore
from service.store.safety.rates import Rate, RateLimiter
from service.store.seating.invite_codes import InviteCodeStore
from service.store.tables.table_store import TableStore
from service.tables.draft import Draft
from service.tables.matchmaking import parties
from service.tables.refusals import no_such_table, require_rated_play, require_seat
from service.tables.seating import choosing, seat_filling


@dataclass(frozen=True)
class Joining:
    reader: TableReader
    tables: TableStore
    codes: InviteCodeStore
    committer: Committer
    my_tables: MyTables
    rates: RateLimiter
    settings: Settings
    blocks: BlockStore

    async def find_invited(self, caller: Caller, invite_code: str) -> Snapshot | None:
        """Return the table that an invite code leads to, or None.

        Only wrong codes count against the caller's rate.
        """
        guess = await Guess.begin(self.rates, caller, "invite")
        code = ids.parse_code(invite_code, *ids.INVITE_CODE_LENGTHS)
        table_id = await self.codes.invited_table(code) if code else None
        snapshot = await self.tables.load(table_id) if table_id else None
        is_right = snapshot is not None and snapshot.table.invite_code == code
        await guess.end(was_right=is_right)
        return snapshot if is_right else None

    async def join_table(
        self,
        caller: Caller,
        table_id: str | None,
        invite_code: str | None,
        request_id: str | None = None,
        seat: int | None = None,
    ) -> Snapshot:
        account = await caller.account()
        request = request_mark(account, "join", request_id, *([] if seat is None else [seat]))
        # Forms, and languages without null, send what was left out as an empty string.
        if table_id and not invite_code:
            invite_code = None
        if invite_code is not None:
            invited = await self.find_invited(caller, invite_code)
            if invited is None:
                raise refused(UserErrorCode.NOT_FOUND, "no_such_invitation", field="inviteCode")
            if table_id and table_id != invited.table.id:
                if not ids.is_table_id(table_id):
                    raise no_such_table()
                raise refused(UserErrorCode.NOT_FOUND, "other_tables_code", field="inviteCode")
            table_id = invited.table.id
        elif table_id is None:
            raise invalid("tableId", "id_or_code_needed")
        elif repeat := await self.committer.find_repeat(table_id, request):
            return repeat
        else:
            await self.reader.load_visible(caller, table_id)
        await self.rates.spend(Rate.TABLE, account.id)
        await spend_storage(self.rates, caller, account.id, NOTE_BYTES)
        return await self.take_seat(account, table_id, request, seat=seat)

    async def choose_seat(
        self, caller: Caller, table_id: str, seat: int, request_id: str | None = None
    ) -> Snapshot:
        """Move the caller to another seat of a waiting table."""
        account = await caller.account()
        request = request_mark(account, "choose seat", request_id, seat)
        await self.rates.spend(Rate.TABLE, account.id)
        await spend_storage(self.rates, caller, account.id, NOTE_BYTES)

        def move(draft: Draft) -> None:
            require_seat(draft.table, account.id)
            choosing.move_to(draft, account.person, seat)

        return await self.committer.change(table_id, move, request=request)

    async def take_seat(
        self,
        account: Account,
        table_id: str,
        request: RequestMark | None = None,
        *,
        seat: int | None = None,
        is_match: bool = False,
        partners: Sequence[Invitee] = (),
    ) -> Snapshot:
        """Seat a player who has the right to join, and start the game if that fills the table.

        For a match, a table counts as full if it has since become one that they must not meet,
        or has no room for their `partners`.
        So does one where quick match has seated somebody, however the player came to it.
        """

        async def sit(draft: Draft) -> None:
            if draft.table.seat_of(account.id) is not None:
                return
            # Partners who asked first have kept this player's seat, and need none kept in turn.
            invitees = () if draft.table.seat_kept_for(account.id) is not None else partners
            if draft.table.has_seated(account.id):
                raise refused(UserErrorCode.NOT_ALLOWED, "seat_given_up")
            require_rated_play(draft.table, account, self.settings)
            if is_match:
                people = (account.person, *(each.person for each in invitees))
                if not await tables_to_meet(self.blocks, people, [draft.table]):
                    raise refused(UserErrorCode.TABLE_FULL, "table_full")
                draft.update(is_peoples_match=not account.person.is_program)
            elif draft.table.is_peoples_match and await is_kept_apart(
                self.blocks, account.person, draft.table
            ):
                raise refused(UserErrorCode.TABLE_FULL, "table_full")
            if invitees:
                wait = self.settings.quick_match_wait_seconds
                parties.seat_party(draft, account.person, invitees, wait)
            else:
                choosing.seat_person(draft, account.person, seat)
            seat_filling.start_if_full(draft)
            await self.my_tables.admit(account.id, table_id)
            await self.my_tables.list_invitation(invitees, table_id, "partnerIds")

        return await self.committer.change(table_id, sit, request=request)

"""A player's own tables."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from service.actions.caller import Caller
from service.actions.seating.lobby import DANGLING_MS
from service.model.errors import FaultCode, ServiceError, UserErrorCode, refused
from service.model.paging import Page, check_list_size, parse_number_cursor
from service.model.settings import Settings
from service.model.tables.seat import Invitee
from service.model.tables.table import Snapshot, Status, Table
from service.pacing import in_pieces
from service.store.redis.clock import Clock
from service.store.results.result_store import ResultStore
from service.store.seating.memberships import Admission, Membership, MembershipStore, TableList
from service.store.tables.table_store import TableStore

_MIN_BATCH = 20
# A filter that matches little gives a short page and a cursor, rather than read everything.
_MAX_LOADS = 1000


@dataclass(frozen=True, slots=True)
class MyTablesFilter:
    statuses: frozenset[Status] = frozenset(Status)
    game: str | None = None
    my_turn: bool | None = None
    invited: bool | None = None

    @property
    def table_list(self) -> TableList:
        is_open = self.my_turn or self.invited or self.statuses <= {Status.WAITING, Status.PLAYING}
        return "open" if is_open else "tables"

    def refuses_finished(self, game: str) -> bool:
        return Status.FINISHED not in self.statuses or self.game not in (None, game)

    def allows(self, table: Table, player_id: str) -> bool:
        return (
            table.status in self.statuses
            and (table.has_member(player_id) or table.invites(player_id))
            and self.invited in (None, table.invites(player_id))
            and self.game in (None, table.game)
            and self.my_turn in (None, table.must_decide(table.seat_of(player_id)))
        )


@dataclass(frozen=True)
class MyTables:
    memberships: MembershipStore
    results: ResultStore
    tables: TableStore
    clock: Clock
    settings: Settings

    async def admit(self, player_id: str, table_id: str, *, replaces_one: bool = False) -> None:
        """List a table as the player's, or refuse if they have too many. Do this before seating
        them. One that replaces another of their open tables may go over the limit by one.
        """
        most = self.settings.max_open_tables
        admission = await self.memberships.add(player_id, table_id, most)
        if admission is Admission.TOO_MANY_OPEN:
            # Seats that others keep for the player must not use up their own allowance.
            kept = sum(each.table.awaits(player_id) for each in await self.open_tables(player_id))
            admission = await self.memberships.add(player_id, table_id, most + kept + replaces_one)
        if admission is Admission.TOO_MANY_OPEN:
            raise refused(UserErrorCode.LIMIT_REACHED, "too_many_tables", most=most)
        if admission is Admission.NO_SUCH_PLAYER:
            raise refused(FaultCode.UNAUTHENTICATED, "token_invalid")

    async def list_invitation(self, invitees: Sequence[Invitee], table_id: str, field: str) -> None:
        """List a table for the players whom it invites. Do this after every other check."""
        for person in (each.person for each in invitees if not each.is_silent):
            if await self.memberships.add(person.id, table_id) is not Admission.ADDED:
                raise refused(UserErrorCode.NOT_FOUND, "no_such_player", field=field)

    async def has_room_for_kept_seat(self, player_id: str) -> bool:
        """Tell whether another table may await the player.

        Others may fill the player's list up to twice as far as they themselves may.
        """
        most = 2 * self.settings.max_open_tables
        if await self.memberships.count(player_id, "open") >= most:
            await self.open_tables(player_id)
        return await self.memberships.count(player_id, "open") < most

    async def open_tables(self, player_id: str) -> list[Snapshot]:
        """Return the open tables that the player is at or is awaited at, and unlist the others."""
        listed = await self.memberships.newest_first(player_id, "open")
        snapshots = await self.load_listed(player_id, "open", listed)
        return [snapshot for snapshot in snapshots if snapshot and snapshot.table.is_open]

    async def browse(
        self, caller: Caller, wanted: MyTablesFilter, first: int, after: str | None
    ) -> Page[Snapshot]:
        """Return a page of the caller's tables, the latest joined first."""
        player_id = (await caller.account()).id
        check_list_size(self.settings, first)
        cursor = parse_number_cursor(after)
        found: list[Snapshot] = []
        # Most pages are filled by the first and smaller batch.
        for count in (first + 1, _MAX_LOADS):
            listed = await self.memberships.newest_first(
                player_id, wanted.table_list, before=cursor, count=count
            )
            unread = listed if count <= first + 1 else await self._sift(player_id, wanted, listed)
            async for piece in in_pieces(unread, max(first + 1, _MIN_BATCH)):
                snapshots = await self.load_listed(player_id, wanted.table_list, piece)
                for membership, snapshot in zip(piece, snapshots, strict=True):
                    if snapshot and wanted.allows(snapshot.table, player_id):
                        if len(found) == first:
                            return Page(found, str(membership.added_at + 1))
                        found.append(snapshot)
            if len(listed) < count:
                return Page(found, None)
            cursor = listed[-1].added_at
        return Page(found, str(cursor))

    async def _sift(
        self, player_id: str, wanted: MyTablesFilter, listed: list[Membership]
    ) -> list[Membership]:
        """Leave out the tables that the player's results already show not to match."""
        if not listed:
            return []
        games = await self.results.games_ended(player_id, listed[-1].added_at, listed[0].added_at)
        unwanted = {table_id for table_id, game in games.items() if wanted.refuses_finished(game)}
        return [membership for membership in listed if membership.table_id not in unwanted]

    async def load_listed(
        self, player_id: str, which: TableList, listed: Sequence[Membership]
    ) -> list[Snapshot | None]:
        """Return each listed table, or None where the player is neither at it nor awaited.

        Entries that are of no more use are dropped from the list.
        """
        loaded = await self.tables.load_many(membership.table_id for membership in listed)
        snapshots = [loaded.get(membership.table_id) for membership in listed]
        settled = self.clock.now() - DANGLING_MS
        for membership, snapshot in zip(listed, snapshots, strict=True):
            table = snapshot.table if snapshot else None
            # A table that holds a leaver's name or metadata must stay findable, to erase it.
            is_stray = membership.table_id in loaded and not (
                table and (_is_open_to if which == "open" else _names)(table, player_id)
            )
            has_ended = which == "open" and table is not None and not table.is_open
            if has_ended or (is_stray and membership.added_at < settled):
                with suppress(ServiceError):
                    await self.memberships.drop(player_id, which, membership)
        return [s if s and _is_open_to(s.table, player_id) else None for s in snapshots]


def _is_open_to(table: Table, player_id: str) -> bool:
    return table.has_member(player_id) or table.awaits(player_id)


def _names(table: Table, player_id: str) -> bool:
    is_awaited = table.seat_kept_for(player_id) is not None
    return is_awaited or table.shows_player(player_id) or table.setup.has_metadata_by(player_id)

"""The one way in which a table changes: load, apply, commit, and on a conflict start again."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from service import tracing
from service.model.errors import ServiceError, unavailable
from service.model.requests import RequestMark, is_repeat
from service.model.settings import Settings
from service.model.tables.log import PlayedMove
from service.model.tables.table import Snapshot, Status, Table
from service.model.work import Notice
from service.runtime.feeds import Feeds
from service.runtime.player_revisions import check_added_players
from service.runtime.table_metrics import count_change
from service.store.play.pulse import PulseStore
from service.store.players.revision_fences import RevisionFences
from service.store.redis.clock import Clock
from service.store.seating.lobby import Listing, LobbyStore, lobby_indexes_of
from service.store.tables.faults import FaultStore
from service.store.tables.table_store import Change, TableStore
from service.tables import lifetimes, schedule
from service.tables.draft import Draft
from service.tables.play.faults import fault_record
from service.tables.refusals import no_such_table
from service.tables.webhooks.news import news_of
from service.tables.webhooks.notices import notice_of

# Each conflict means that someone else's commit landed, so this many is a storm.
_MAX_ATTEMPTS = 50

Edit = Callable[[Draft], Awaitable[None] | None]


class Committer:
    """Stores changes to tables, with the lobby entries, work and webhooks that follow from them."""

    def __init__(
        self,
        tables: TableStore,
        faults: FaultStore,
        lobby: LobbyStore,
        fences: RevisionFences,
        feeds: Feeds,
        pulse: PulseStore,
        clock: Clock,
        settings: Settings,
    ) -> None:
        self._tables = tables
        self._faults = faults
        self._lobby = lobby
        self._fences = fences
        self._feeds = feeds
        self._pulse = pulse
        self._clock = clock
        self._settings = settings

    async def create(self, draft: Draft, request: RequestMark | None) -> Snapshot | None:
        """Store a new table and return it, or return None if a table with its id exists."""
        for _ in range(_MAX_ATTEMPTS):
            created = await self._commit(None, draft, request)
            # With no table there, it was sent back because one of its players has changed.
            if created or await self._tables.read(draft.table.id):
                return created
        raise unavailable("table_busy")

    async def find_repeat(self, table_id: str, request: RequestMark | None) -> Snapshot | None:
        """Return the table if it has already carried out this request, and otherwise None."""
        reading = await self._tables.read(table_id, request=request) if request else None
        if reading and is_repeat(request, reading.request_digest):
            return reading.snapshot
        return None

    async def change(
        self,
        table_id: str,
        edit: Edit,
        *,
        request: RequestMark | None = None,
        guess: Snapshot | None = None,
        needs_rules: bool = True,
    ) -> Snapshot:
        """Apply `edit` to the table, store the result, and return the stored table.

        If another commit lands first, `edit` runs again on the newer table, so it must be safe to
        repeat. If it changes nothing, or the table has already carried out `request`, nothing is
        stored. A caller that holds a recent snapshot can pass it as `guess` to save a read.
        Unless it `needs_rules`, the edit is also made to a table whose rules are missing.
        """
        if guess:
            # A refusal or a no-op counts only when the stored table gives it.
            with suppress(ServiceError):
                draft = await self._draft(guess, edit)
                if draft.is_a_change and (committed := await self._commit(guess, draft, request)):
                    return committed
        try:
            return await self._change_stored(table_id, edit, request, needs_rules)
        except ServiceError as error:
            error.table_id = table_id
            raise

    async def _change_stored(
        self, table_id: str, edit: Edit, request: RequestMark | None, needs_rules: bool
    ) -> Snapshot:
        for _ in range(_MAX_ATTEMPTS):
            reading = await self._tables.read(table_id, request=request, needs_rules=needs_rules)
            if reading is None:
                raise no_such_table()
            if is_repeat(request, reading.request_digest):
                return reading.snapshot
            draft = await self._draft(reading.snapshot, edit)
            if not draft.is_a_change:
                return reading.snapshot
            if committed := await self._commit(reading.snapshot, draft, request):
                return committed
        raise unavailable("table_busy")

    async def _draft(self, snapshot: Snapshot, edit: Edit) -> Draft:
        draft = Draft(snapshot.table, self._clock.now(), self._pulse.uptime)
        try:
            if pending := edit(draft):
                await pending
        except Exception as error:
            await self.note_fault(snapshot.table, error, draft.attempts.values())
            raise
        return draft

    async def note_fault(
        self, table: Table, error: Exception, attempts: Iterable[PlayedMove] = ()
    ) -> None:
        """Keep what it takes to meet an exception again, unless it is only a refusal."""
        if not isinstance(error, ServiceError):
            with suppress(ServiceError):
                await self._faults.keep(fault_record(table, error, attempts))

    async def _notices(self, before: Table | None, draft: Draft) -> list[Notice]:
        if not (news := news_of(before, draft, self._settings)):
            return []
        # The snapshot may be from before a bot thought, and a player may have gone since.
        online_seats = await self._tables.online_seats(draft.table.id)
        if draft.table.turn_deadline:
            # The pulse may be on another shard, whose failure is no reason to refuse the change.
            with suppress(ServiceError):
                await self._pulse.read()
        uptime = self._pulse.uptime
        return [notice_of(each, draft.table, online_seats, uptime, draft.now) for each in news]

    async def _commit(
        self, parent: Snapshot | None, draft: Draft, request: RequestMark | None
    ) -> Snapshot | None:
        before = parent.table if parent else None
        expires_at = lifetimes.expires_at(draft.table, self._settings)
        newcomers = await check_added_players(self._fences, before, draft, expires_at)
        table = draft.table
        tracing.annotate({tracing.TABLE_ID: table.id})
        old_indexes, indexes = lobby_indexes_of(before), lobby_indexes_of(table)
        # Listing first and unlisting last means that a crash can only leave an entry too many.
        for index in indexes - old_indexes:
            await self._lobby.add(index, Listing.of(table))
        change = Change(
            parent=parent,
            table=table,
            entries=draft.entries,
            moves=draft.moves,
            work=schedule.changed_work(before, table, self._settings),
            notices=await self._notices(before, draft),
            expires_at=expires_at,
            request=request,
            changes_lobby=indexes != old_indexes or Status.WAITING in indexes,
            newcomers=newcomers,
        )
        committed = None
        try:
            committed = await self._tables.commit(change)
        finally:
            self._feeds.after_commit(table.id, parent, committed, draft.entries)
        if committed is None:
            return None
        count_change(before, draft, self._settings)
        for index in old_indexes - indexes:
            with suppress(ServiceError):
                await self._lobby.remove(index, Listing.of(table))
        return committed

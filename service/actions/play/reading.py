"""Reading one table, its log and its past."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from service.actions.caller import Caller
from service.actions.play.resuming import check_resumption, require_event
from service.i18n import Translator
from service.model.paging import check_page_size
from service.model.settings import Settings
from service.model.tables.log import Entry
from service.model.tables.table import Snapshot, Table
from service.model.tables.turn import Timer
from service.model.validation import MAX_INT, check_range
from service.runtime.history import History
from service.store.play.pulse import PulseStore
from service.store.redis.clock import Clock
from service.store.tables.table_store import TableStore
from service.tables import lifetimes
from service.tables.play.records import GameRecord, record_of
from service.tables.refusals import no_such_table, wrong_status
from service.tables.seating.rematch_standing import RematchStanding, standing_at


@dataclass(frozen=True, slots=True)
class Viewer:
    """Someone to whom tables are shown, with the means to read more of them."""

    # None for a spectator with no token.
    player_id: str | None
    translator: Translator
    reader: "TableReader"

    def outlook_on(self, table: Table) -> Hashable:
        """Return all that decides how a table looks to this viewer. Equals can share an update."""
        player_id = self.player_id
        return (
            table.seat_of(player_id),
            table.is_host(player_id),
            table.invites(player_id),
            self.translator.language,
        )


@dataclass(frozen=True)
class TableReader:
    tables: TableStore
    history: History
    clock: Clock
    settings: Settings
    pulse: PulseStore

    def expires_at(self, table: Table) -> int | None:
        """Return when an ended table will be deleted, if a time is set for that."""
        return None if table.is_open else lifetimes.expires_at(table, self.settings)

    async def viewer(self, caller: Caller) -> Viewer:
        return Viewer(await caller.viewer_id(), caller.translator, self)

    async def find_visible(self, caller: Caller, table_id: str) -> Snapshot | None:
        """Return the table, or None if there is none that the caller may see."""
        viewer_id = await caller.viewer_id()
        snapshot = await self.tables.load(table_id)
        return snapshot if snapshot and snapshot.table.is_visible_to(viewer_id) else None

    async def load_visible(self, caller: Caller, table_id: str) -> Snapshot:
        """Return the table, or refuse with NOT_FOUND if there is none that the caller may see."""
        snapshot = await self.find_visible(caller, table_id)
        if snapshot is None:
            raise no_such_table()
        return snapshot

    def deadline(self, table: Table, seat: int | None) -> int | None:
        """Return when a seat's time runs out, with the time lost to outages given back."""
        return self.end_of(table.timer_of(seat))

    def end_of(self, timer: Timer | None) -> int | None:
        return self.pulse.uptime.extend(timer.set_at, timer.runs_out_at) if timer else None

    def starts_at(self, table: Table) -> int | None:
        """Return when bots fill the empty seats, with the time lost to outages given back."""
        due = table.starts_at
        return due and self.pulse.uptime.extend(table.created_at, due)

    async def entries_after(
        self, table: Table, after_version: int, first: int, after_event_at: int | None = None
    ) -> list[Entry]:
        """Return a page of the log, going forward from the event of that version and time."""
        check_page_size(self.settings, first)
        check_range("afterVersion", after_version, 0, MAX_INT)
        check_resumption(after_version, after_event_at)
        if after_event_at is not None:
            await require_event(self.tables, table, after_version, after_event_at)
        return await self.tables.entries(table, after_version, after_version + first)

    async def entries_before(
        self, table: Table, before_version: int | None, last: int
    ) -> list[Entry]:
        """Return the page of the log that ends before a version, or else at the log's end."""
        check_page_size(self.settings, last, "last")
        check_range("beforeVersion", before_version, 0, MAX_INT)
        through = table.version
        if before_version is not None:
            through = max(0, min(through, before_version - 1))
        return await self.tables.entries(table, max(0, through - last), through)

    async def past_states(self, table: Table) -> list[Any]:
        """Return the state at the start and after each move, with all its secrets."""
        return await self.history.states(table)

    async def standing_at_rematch(
        self, finished: Table, player_id: str | None
    ) -> RematchStanding | None:
        """Return a player's part in a finished table's rematch, or None if there is none."""
        rematch = await self.tables.load(finished.rematch_id)
        return standing_at(rematch.table, player_id) if rematch else None

    async def export_record(self, caller: Caller, table_id: str) -> GameRecord:
        """Return the game's record, without what is still secret from the caller."""
        table = (await self.load_visible(caller, table_id)).table
        if table.state is None:
            raise wrong_status(table)
        moves = await self.tables.moves(table, 0, table.move_count)
        return record_of(table, moves, table.seat_of(await caller.viewer_id()))

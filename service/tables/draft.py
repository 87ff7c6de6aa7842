"""A change to a table in the making."""

from typing import Any

from msgspec.structs import replace

from engine.game import Event
from service.model.errors import UserErrorCode, refused
from service.model.outages import Uptime
from service.model.tables.log import Entry, PlayedMove
from service.model.tables.table import Table

# Bounds the log, which a worker reads whole when it takes up a game.
MAX_REPEATABLE_CHANGES = 1000
_NO_OUTAGES = Uptime()


class Draft:
    """A table being changed, with the events and moves that the change has added so far.

    A draft with no events and no new choice is no change, which is how a repeated request succeeds.
    """

    def __init__(self, table: Table, now: int, uptime: Uptime = _NO_OUTAGES) -> None:
        self.table = table
        self.uptime = uptime
        # Nodes read Redis's clock a moment apart, and a log must not run backwards.
        self.now = max(now, table.updated_at)
        self.entries: list[Entry] = []
        self.moves: list[PlayedMove] = []
        # Each move that was tried, by move count and seat, in case the rules throw.
        self.attempts: dict[tuple[int, int], PlayedMove] = {}
        # The seat that a ban takes. Only a webhook says why, since anyone may read the log.
        self.banned_seat: int | None = None
        # The seat whose person has just chosen a move, and so is known to be here.
        self.mover: int | None = None
        self._progress = table.progress

    @property
    def is_a_change(self) -> bool:
        return self.table.progress != self._progress

    def update(self, **fields: Any) -> None:
        self.table = replace(self.table, **fields)

    def update_seat(self, index: int, **fields: Any) -> None:
        seats = list(self.table.seats)
        seats[index] = replace(seats[index], **fields)
        self.update(seats=tuple(seats))

    def note_attempt(self, seat: int, notation: str, *, by_bot: bool) -> None:
        self.attempts[self.table.move_count, seat] = PlayedMove(seat, notation, by_bot)

    def count_repeatable_change(self) -> None:
        """Count an emote, a join, a bot or a new name, and refuse it if the log is full of them."""
        if self.table.repeatable_changes >= MAX_REPEATABLE_CHANGES:
            raise refused(UserErrorCode.LIMIT_REACHED, "log_is_full")
        self.update(repeatable_changes=self.table.repeatable_changes + 1)

    def emit(self, *events: Event, move_number: int | None = None, by_bot: bool = False) -> None:
        """Append events to the log, raising the table's version by one for each."""
        previous = None
        for version, event in enumerate(events, self.table.version + 1):
            self.entries.append(Entry(version, self.now, event, move_number, by_bot, previous))
            previous = event
        self.update(version=self.table.version + len(events), updated_at=self.now)

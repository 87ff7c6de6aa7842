"""Turns a feed into the updates that one subscriber has yet to get."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from service.actions.play.reading import Viewer
from service.actions.play.resuming import history_forked, require_event, version_ahead
from service.model.errors import ServiceError
from service.model.tables.log import Entry
from service.model.tables.table import Snapshot
from service.runtime.feeds import Feed
from service.runtime.subscribers import Subscriber

MAX_EVENTS_PER_UPDATE = 200

T = TypeVar("T")

# Builds an update. Viewers with the same seat, rights and language share what it returns.
Present = Callable[[Viewer, Snapshot, list[Entry]], T]


@dataclass(slots=True)
class Cursor:
    """How far one subscriber has got in one table."""

    feed: Feed
    player_id: str | None
    version: int | None = None
    # The time of the event of that version, if the subscriber named it. It is checked once.
    event_at: int | None = None
    sent: Snapshot | None = None
    rollbacks: int = 0
    postponements: int = 0

    def is_behind(self, snapshot: Snapshot, *, with_presence: bool) -> bool:
        if self.sent is None or self.version != snapshot.table.version:
            return True
        if self.postponements != self.feed.postponements:
            return True
        if snapshot.table.choices:
            # An answer in a window is news only to its own seat.
            seat = snapshot.table.seat_of(self.player_id)
            if self.sent.table.choice_of(seat) != snapshot.table.choice_of(seat):
                return True
        return with_presence and self.sent.online_seats != snapshot.online_seats

    def send_again(self) -> None:
        """Have the table sent afresh, because something that it does not hold has changed."""
        self.sent = None

    def check(self, snapshot: Snapshot) -> None:
        """Refuse to go on if the subscriber holds events that the table does not have."""
        if self.sent is None:
            self.rollbacks = self.feed.rollbacks
        if (self.version or 0) > snapshot.table.version:
            raise version_ahead(snapshot.table)
        if self.rollbacks != self.feed.rollbacks:
            raise history_forked()

    async def advance(
        self, viewer: Viewer, subscriber: Subscriber, snapshot: Snapshot, present: Present[T]
    ) -> T:
        """Return the subscriber's next update, and move past its events."""
        table = snapshot.table
        self.postponements = self.feed.postponements
        if self.version and self.event_at is not None:
            await require_event(viewer.reader.tables, table, self.version, self.event_at)
            self.event_at = None
        # A newcomer gets an update of its own: an old one would tell an old server time.
        shared = self.feed.shared if self.sent else {}
        after = table.version if self.version is None else self.version
        through = min(table.version, after + MAX_EVENTS_PER_UPDATE)
        key = (present, after, viewer.outlook_on(table))
        update: T | None = shared.get(key)
        if update is None:
            entries = self.feed.recent_entries(after, through)
            # A backlog is not kept for others, lest every cursor pin a copy of its own.
            is_recent = entries is not None
            while entries is None:
                try:
                    entries = await viewer.reader.tables.entries(table, after, through)
                except ServiceError as error:
                    await subscriber.pause_or_raise(error)
            update = present(viewer, snapshot, entries)
            if is_recent:
                shared[key] = update
        self.version, self.sent = through, snapshot
        return update

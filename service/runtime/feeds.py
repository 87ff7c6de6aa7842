"""One feed a table in each process, which reads each change once for all its subscribers."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from itertools import compress
from typing import Any

from service.model.errors import ServiceError
from service.model.tables.log import Entry
from service.model.tables.table import Snapshot
from service.pacing import start_common_task
from service.runtime.heartbeat import Heartbeat
from service.store.channels import Channels
from service.store.redis.codec import UnknownRecordError
from service.store.tables.table_store import TableStore

logger = logging.getLogger(__name__)

_ENTRIES_KEPT = 32
_RETRY_SECONDS = 0.5

Wake = Callable[[], None]


class Feed:
    """The latest copy of one table and the end of its log, kept fresh for those who watch it."""

    def __init__(self, table_id: str, tables: TableStore, channels: Channels) -> None:
        self.table_id = table_id
        self.channel = channels.table(table_id, self._on_message)
        # None while there is no such table.
        self.snapshot: Snapshot | None = None
        # What subscribers have made of this snapshot, for others who would make the same.
        self.shared: dict[Hashable, Any] = {}
        # Counts the times that Redis lost commits which this feed had seen.
        self.rollbacks = 0
        # Counts the times that an outage moved the table's deadline, which raises no version.
        self.postponements = 0
        self.failure: Exception | None = None
        self.watchers: set[Wake] = set()
        self._tables = tables
        self._tail: deque[Entry] = deque(maxlen=_ENTRIES_KEPT)
        self._is_stale = asyncio.Event()
        self._reads_answered = 0
        self._task = start_common_task(self._keep_fresh())

    def close(self) -> None:
        self._task.cancel()
        self.channel.close()
        # Both refer back to the feed, which would then wait for a full garbage collection.
        del self._task, self.channel

    def _on_message(self, message: bytes | None) -> None:
        # This process hands its own commits over directly.
        if message != self._tables.signature.encode():
            self.mark_stale()

    def mark_stale(self) -> None:
        self._is_stale.set()

    async def refresh(self) -> None:
        """Read the table, and adopt it if it is news or if Redis has lost commits."""
        known = self.snapshot
        # The latest known entry is read again, to see that the table still has it.
        after, count = (known.table.version - 1, _ENTRIES_KEPT + 1) if known else (0, 0)
        answered_before = self._reads_answered
        reading = await self._tables.read(self.table_id, after=after, count=count)
        was_overtaken = self._reads_answered != answered_before
        self._reads_answered += 1
        current = self.snapshot
        if reading is None:
            if current is not None and current is known:
                self.adopt(None, ())
            return
        fresh = reading.snapshot
        if known and reading.entries and reading.entries[0].at != known.table.updated_at:
            if current is known:
                self._roll_back(fresh)
            else:
                self.mark_stale()
        elif current is None or fresh.table.progress > current.table.progress:
            self.adopt(fresh, reading.entries)
        elif fresh.head == current.head:
            if fresh.online_seats != current.online_seats:
                self.adopt(fresh, ())
                if was_overtaken:
                    # Presence has no version to tell which of the two reads is the later.
                    self.mark_stale()
        elif current is known:
            self._roll_back(fresh)

    def _roll_back(self, snapshot: Snapshot) -> None:
        self.rollbacks += 1
        self._tail.clear()
        self.adopt(snapshot, ())

    def adopt(self, snapshot: Snapshot | None, entries: Sequence[Entry]) -> None:
        """Take a snapshot as the latest, with the entries that led to it, and wake the watchers."""
        for entry in entries:
            if self._tail and entry.version > self._tail[-1].version + 1:
                self._tail.clear()
            if not self._tail or entry.version > self._tail[-1].version:
                self._tail.append(entry)
        self.snapshot, self.shared = snapshot, {}
        self._wake_all()

    def announce_deadline(self) -> None:
        """Have the table sent again if it shows a deadline, since an outage has moved that."""
        if self.snapshot and (self.snapshot.table.turn_deadline or self.snapshot.table.starts_at):
            self.postponements += 1
            self.adopt(self.snapshot, ())

    def recent_entries(self, after: int, through: int) -> list[Entry] | None:
        """Return a stretch of the log, or None if some of it is not at hand."""
        if through <= after:
            return []
        tail = self._tail
        if not tail or tail[0].version > after + 1 or tail[-1].version < through:
            return None
        first = tail[0].version
        return [tail[version - first] for version in range(after + 1, through + 1)]

    def _wake_all(self) -> None:
        for wake in self.watchers:
            wake()

    async def _keep_fresh(self) -> None:
        """Read the table whenever it is marked as stale."""
        while True:
            await self._is_stale.wait()
            self._is_stale.clear()
            try:
                await self.refresh()
            except UnknownRecordError as error:
                # Its subscribers end, and may resume on a node that knows the table.
                self.failure = error
                self._wake_all()
            except ServiceError:
                self.mark_stale()
                await asyncio.sleep(_RETRY_SECONDS)
            except Exception as error:
                logger.exception("could not follow a table", extra={"table": self.table_id})
                self.failure = error
                self._wake_all()
            else:
                self.failure = None


class Feeds:
    """The feeds of all the tables that someone follows through this process."""

    def __init__(self, tables: TableStore, channels: Channels, heartbeat_seconds: float) -> None:
        self._tables = tables
        self._channels = channels
        self._heartbeat = Heartbeat(heartbeat_seconds, self._check)
        self._feeds: dict[str, Feed] = {}

    async def watch(self, table_id: str, wake: Wake) -> Feed:
        """Return the table's feed, and call `wake` whenever it changes.

        It subscribes before it reads, so that no change falls between the two.
        """
        feed = self._feeds.get(table_id)
        if feed is None:
            feed = self._feeds[table_id] = Feed(table_id, self._tables, self._channels)
            self._heartbeat.add(feed)
        feed.watchers.add(wake)
        try:
            await feed.channel.open()
            await feed.refresh()
        except BaseException:
            self.unwatch(feed, wake)
            raise
        return feed

    def unwatch(self, feed: Feed, wake: Wake) -> None:
        feed.watchers.discard(wake)
        if not feed.watchers:
            del self._feeds[feed.table_id]
            self._heartbeat.discard(feed)
            feed.close()

    async def _check(self, feeds: list[Feed]) -> None:
        """Have those feeds read again that may differ from Redis, as after a lost wake-up."""
        held = {feed: feed.snapshot for feed in feeds if feed.snapshot and not feed.failure}
        current = set(compress(held, await self._tables.are_current([*held.values()])))
        for feed in feeds:
            if feed not in current:
                feed.mark_stale()

    def announce_deadlines(self) -> None:
        for feed in self._feeds.values():
            feed.announce_deadline()

    def latest(self, table_id: str) -> Snapshot | None:
        """Return a likely but unchecked copy of the table, if anyone here follows it."""
        feed = self._feeds.get(table_id)
        return feed.snapshot if feed else None

    def after_commit(
        self,
        table_id: str,
        parent: Snapshot | None,
        committed: Snapshot | None,
        entries: Sequence[Entry],
    ) -> None:
        """Hand this process's own commit to the table's feed, or make the feed read again.

        Call it for a commit that failed too, since only its reply may have been lost.
        """
        feed = self._feeds.get(table_id)
        if feed is None:
            return
        if committed and parent and feed.snapshot and feed.snapshot.head == parent.head:
            feed.adopt(committed, entries)
        else:
            feed.mark_stale()

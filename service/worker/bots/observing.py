"""Gives a bot all that its seat has seen, reading only what the log has gained since last time."""

from dataclasses import dataclass, replace

from cachetools import LRUCache

from ai.observation import Observation, observe
from ai.recall import SeenEvents
from service.model.tables.log import Entry
from service.model.tables.table import Table
from service.pacing import in_pieces
from service.store.tables.table_store import TableStore

EVENTS_KEPT = 250_000
# What a seat takes up besides its events, counted in events.
_SEAT_SIZE = 15


@dataclass(frozen=True, slots=True)
class _Seen:
    """What one seat saw of a log up to a version. Jobs share it, so it never changes."""

    events: SeenEvents
    version: int = 0
    # The last commit that was read, and the version of its first entry.
    commit: bytes = b""
    commit_version: int = 0

    @property
    def size(self) -> int:
        return _SEAT_SIZE + len(self.events)

    async def followed_by(self, entries: list[Entry], seat: int) -> "_Seen":
        """Return what the seat has seen once it has read the next entries too."""
        events = [
            entry.event.seen_by(seat)
            async for piece in in_pieces(entries)
            for entry in piece
            if entry.is_of_the_game
        ]
        commits = ((entry.commit, entry.version) for entry in reversed(entries) if entry.commit)
        last_commit = next(commits, (self.commit, self.commit_version))
        return _Seen(self.events.followed_by(events), self.version + len(entries), *last_commit)


class Observer:
    """Keeps what seats have seen, by table and seat. It is only a cache of their logs."""

    def __init__(self, tables: TableStore, events_kept: int = EVENTS_KEPT) -> None:
        self._tables = tables
        self._kept: LRUCache[tuple[str, int], _Seen] = LRUCache(
            events_kept, getsizeof=lambda seen: seen.size
        )

    async def observe(self, table: Table, seat: int | None = None) -> Observation:
        """Return all that a seat of the turn knows; by default, the first."""
        position = observe(table.rules, len(table.seats), table.options, table.state, (), seat)
        key = table.id, position.seat
        seen, unread = await self._take_up(table, self._kept.get(key))
        seen = await seen.followed_by(unread, position.seat)
        # A log that has been compacted since the table was read names no commits.
        if seen.commit and seen.size <= self._kept.maxsize:
            self._kept[key] = seen
        return replace(position, events=seen.events)

    async def _take_up(self, table: Table, kept: _Seen | None) -> tuple[_Seen, list[Entry]]:
        """Return what was seen, or nothing if the log does not go on from there, and the rest."""
        if kept and kept.version <= table.version:
            entries = await self._tables.entries(table, kept.commit_version - 1, table.version)
            # A failover can undo commits. If this one stands, so do all before it.
            if entries[0].commit == kept.commit:
                return kept, [entry for entry in entries if entry.version > kept.version]
        return _Seen(SeenEvents()), await self._tables.entries(table, 0, table.version)

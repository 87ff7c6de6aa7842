"""Reads tables and commits changes to them."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import msgspec

from service.model.catalogue import Catalogue
from service.model.ids import is_table_id
from service.model.missing_rules import MissingRules
from service.model.requests import RequestMark
from service.model.tables.log import Entry, PlayedMove
from service.model.tables.table import Snapshot, Status, Table
from service.model.work import DEFAULT_LINES, UNDELIVERED_LIFETIME_MS, Notice, WorkKind
from service.pacing import one_at_a_time
from service.store import keys
from service.store.operator.table_index import Place, Shelf, index_keys
from service.store.players.player_store import RENEW_STREAM
from service.store.redis import codec
from service.store.redis.clock import Clock
from service.store.redis.connection import CommandError, Connection, ScriptCall
from service.store.redis.scripts import load_script
from service.store.tables import deflating, histories, table_codec
from service.store.work.queue import line_of_moves, wake_message

logger = logging.getLogger(__name__)

T = TypeVar("T")

_FEW_TABLES = 25
# Part of a list: the compacted history, if that has some of it, and the rest as the list holds it.
_Stretch = tuple[bytes, list[bytes]]

_READ = load_script(__file__, "table_read", batched=True)
_COMMIT = load_script(__file__, "table_commit", batched=True)
_COMMIT_EVEN_IF_FULL = load_script(__file__, "table_commit", batched=True, flags="allow-oom")
_STRETCH = load_script(__file__, "table_stretch")
_COMPACT = load_script(__file__, "table_compact")
_LIFETIME = load_script(__file__, "table_lifetime")
_PRESENCE = load_script(__file__, "presence")


@contextmanager
def skipping_unreadable(table_id: str) -> Iterator[None]:
    """Log and pass over a table that cannot be read, so that it harms no work on the others."""
    try:
        yield
    except codec.UnknownRecordError:
        logger.info("passed over a table that needs another node", extra={"table": table_id})
    except (codec.UnreadableRecordError, CommandError):
        logger.error("skipped an unreadable table", extra={"table": table_id})


@dataclass(frozen=True, slots=True)
class Change:
    """All that one commit does."""

    parent: Snapshot | None
    table: Table
    entries: Sequence[Entry]
    moves: Sequence[PlayedMove]
    # When each kind of work is now due, or None to cancel it. Other kinds stay as they are.
    work: Mapping[WorkKind, int | None]
    notices: Sequence[Notice]
    # None keeps the table.
    expires_at: int | None
    request: RequestMark | None
    changes_lobby: bool
    # The revision of each player whom it brings to the table. A later one refuses the commit.
    newcomers: Mapping[str, int] = field(default_factory=dict)


class Reading(NamedTuple):
    """A table and a stretch of its log, read at one moment."""

    snapshot: Snapshot
    entries: list[Entry]
    # What was stored under the request's key; empty if the table has not seen that request.
    request_digest: bytes


class TableStore:
    def __init__(
        self,
        connection: Connection,
        clock: Clock,
        catalogue: Catalogue,
        on_missing_rules: Callable[[Table], None],
    ) -> None:
        self._on_missing_rules = on_missing_rules
        self._connection = connection
        self._clock = clock
        self._catalogue = catalogue
        self._logs = histories.LogReader()
        # Sent as the wake-up of each commit, so that this process can tell its own.
        self.signature = secrets.token_hex(6)

    async def read(
        self,
        table_id: str,
        *,
        request: RequestMark | None = None,
        after: int = 0,
        count: int = 0,
        needs_rules: bool = True,
    ) -> Reading | None:
        """Return the table and up to `count` entries after a version, or None if it is gone."""
        if not is_table_id(table_id):
            return None
        start = _start_for(after) if count else after
        reply = await self._connection.run(
            _READ, _read_keys(table_id), [_field(request), start, after - start + count]
        )
        if (snapshot := self._snapshot(reply, needs_rules=needs_rules)) is None:
            return None
        *_, digest, (history, later) = reply
        entries = await self._logs.entries(snapshot.table, history, later, start, after + count)
        return Reading(snapshot, entries[after - start :], digest)

    def _snapshot(self, reply: list[Any], *, needs_rules: bool = True) -> Snapshot | None:
        now, *found = reply
        self._clock.observe(now)
        if not found:
            return None
        head, record, online, *_ = found
        table = table_codec.decode_table(record or b"", self._catalogue)
        if needs_rules and type(table.rules) is MissingRules:
            self._on_missing_rules(table)
            raise table_codec.MissingRulesError(table)
        return Snapshot(table, head, _seats(online), record)

    async def load(self, table_id: str) -> Snapshot | None:
        reading = await self.read(table_id)
        return reading.snapshot if reading else None

    async def load_many(self, table_ids: Iterable[str]) -> dict[str, Snapshot | None]:
        """Return each table by its id, or None if it does not exist. One that cannot be read is
        left out.
        """
        loaded: dict[str, Snapshot | None] = dict.fromkeys(table_ids)
        ids = [*filter(is_table_id, loaded)]
        # Long lists that a client asks for together would all be in memory together.
        async with one_at_a_time("tables") if len(ids) > _FEW_TABLES else nullcontext():
            for start in range(0, len(ids), _FEW_TABLES):
                few = ids[start : start + _FEW_TABLES]
                replies = await self._connection.run_many(_READ, [*map(_plain_read, few)])
                for table_id, reply in zip(few, replies, strict=True):
                    del loaded[table_id]
                    with skipping_unreadable(table_id):
                        loaded[table_id] = (
                            self._snapshot(reply) if reply else await self.load(table_id)
                        )
        return loaded

    async def are_current(self, snapshots: Sequence[Snapshot]) -> list[bool]:
        """Tell of each snapshot whether reading its table is known to give the same."""
        calls = [_plain_read(each.table.id) for each in snapshots]
        replies = await self._connection.try_many(_READ, calls)
        return [
            _is_reading_of(snapshot, reply or ())
            for snapshot, reply in zip(snapshots, replies, strict=True)
        ]

    async def entries(self, table: Table, after: int, through: int) -> list[Entry]:
        """Return the entries of the log above version `after`, up to and including `through`."""
        through = min(through, table.version)
        if through <= after:
            return []
        start = _start_for(after)
        history, later = await self._stretch(table, "log", start, through)
        entries = await self._logs.entries(table, history, later, start, through)
        return _whole(entries, through - start)[after - start :]

    async def moves(self, table: Table, after: int, through: int) -> list[PlayedMove]:
        """Return the moves with numbers above `after`, up to and including `through`."""
        if through <= after:
            return []
        history, stored = await self._stretch(table, "moves", after, through)
        # An ended table gains no moves, so they are all in the one place or the other.
        if history:
            return _whole(await histories.moves_in(history, after, through), through - after)
        return await histories.decode_moves(_whole(stored, through - after))

    async def _stretch(self, table: Table, name: str, start: int, stop: int) -> _Stretch:
        key = keys.table(table.id)
        history, items = await self._connection.run(_STRETCH, [key, f"{key}:{name}"], [start, stop])
        return history, items

    async def compact(self, snapshot: Snapshot) -> bool:
        """Store an ended table in its compact form. Return False if it has changed since."""
        table, key = snapshot.table, keys.table(snapshot.table.id)
        assert not table.is_open, "only an ended table is compacted"
        packed_log, entries = await self._stretch(table, "log", 0, table.version)
        packed_moves, moves = await self._stretch(table, "moves", 0, table.move_count)
        if packed_log or packed_moves:
            return True
        whole = _whole(entries, table.version), _whole(moves, table.move_count)
        history = await asyncio.to_thread(histories.pack_history, table, *whole)
        record = deflating.deflate(table.game, snapshot.stored)
        arguments = (snapshot.head, record, history, table.version)
        return bool(
            await self._connection.run(_COMPACT, [key, f"{key}:log", f"{key}:moves"], arguments)
        )

    async def set_lifetime(
        self, snapshot: Snapshot, expires_at: int | None, notice_ms: int
    ) -> None:
        """Make a table expire at another time, or never. A life cut short keeps `notice_ms`.

        A commit since the snapshot has set the lifetime itself, and nothing is done.
        """
        key = keys.table(snapshot.table.id)
        arguments = (snapshot.head, expires_at or "", notice_ms)
        await self._connection.run(_LIFETIME, [key, f"{key}:log", f"{key}:moves"], arguments)

    async def commit(self, change: Change) -> Snapshot | None:
        """Store a change and return the table as stored, or None if it is out of date."""
        table, head = change.table, secrets.token_bytes(8)
        record = table_codec.encode_table(table, change.parent)
        key = keys.table(table.id)
        table_keys = [key, f"{key}:log", f"{key}:moves", f"{key}:outbox", f"{key}:presence"]
        fences = [keys.fence(table.id, player_id) for player_id in change.newcomers]
        partition = keys.partition_of(table.id)
        table_keys += [keys.running(partition), *keys.work(partition), keys.work_causes(partition)]
        now, *stored = await self._connection.run(
            _COMMIT_EVEN_IF_FULL if _clears_up(change) else _COMMIT,
            table_keys + _index_keys(change) + fences,
            self._arguments(change, head, record),
        )
        self._clock.observe(now)
        return Snapshot(table, head, _seats(stored[0]), record) if stored else None

    def _arguments(self, change: Change, head: bytes, record: bytes) -> list[bytes]:
        table = change.table
        plan = {
            "table_id": table.id,
            "is_running": table.status is Status.PLAYING,
            "version": table.version - len(change.entries),
            "move_count": table.move_count - len(change.moves),
            "entries": len(change.entries),
            "moves": len(change.moves),
            "notify": keys.work_member(table.id, WorkKind.NOTIFY),
            "outbox_expires_at": str(
                max(change.expires_at or 0, table.updated_at + UNDELIVERED_LIFETIME_MS)
            ),
            "work": {
                keys.work_member(table.id, kind): "" if at is None else str(at)
                for kind, at in change.work.items()
            },
            "lines": {
                keys.work_member(table.id, kind): "" if at is None else line_of_moves(table).name
                for kind, at in change.work.items()
                if kind in DEFAULT_LINES
            },
            "revisions": list(change.newcomers.values()),
            "wake": self._wake_ups(change),
        }
        if change.expires_at:
            plan["expires_at"] = str(change.expires_at)
        if _touches_index(change):
            plan |= {"shelf": Shelf.of(table.status), "listed_at": str(Place.of(table).at)}
        return [
            msgspec.json.encode(plan),
            change.parent.head if change.parent else b"",
            head,
            record,
            _field(change.request),
            change.request.input_digest if change.request else b"",
            *(table_codec.encode_entry(entry, head) for entry in change.entries[:1]),
            *(table_codec.encode_entry(entry, b"") for entry in change.entries[1:]),
            *map(table_codec.encode_move, change.moves),
            *(codec.encode("notice", notice) for notice in change.notices),
        ]

    def _wake_ups(self, change: Change) -> dict[str, str]:
        table = change.table
        messages = {keys.table(table.id): self.signature}
        due_times = [at for at in change.work.values() if at is not None]
        if change.notices:
            due_times.append(table.updated_at)
        if message := wake_message(table.id, due_times, table.updated_at):
            messages[keys.WORK_CHANNEL] = message
        if change.changes_lobby:
            messages[keys.LOBBY_CHANNEL] = ""
        return messages

    async def online_seats(self, table_id: str) -> frozenset[int]:
        """Return the seats whose players are following the table."""
        key = f"{keys.table(table_id)}:presence"
        return _seats(
            await self._connection.call("ZRANGE", key, self._clock.now(), "+inf", "BYSCORE")
        )

    async def mark_presence(
        self, table_id: str, seat: int, subscriber: str, lifetime_ms: int
    ) -> None:
        """Show a seat as online for so long. A lifetime of 0 ends this subscriber's presence."""
        key = keys.table(table_id)
        await self._connection.run(
            _PRESENCE, [f"{key}:presence"], [key, seat, subscriber, lifetime_ms]
        )

    async def renew_presences(
        self, presences: Sequence[tuple[str, int, str]], lifetime_ms: int
    ) -> list[bool]:
        """Renew presences, each given as a table's id, a seat and the subscriber.

        False means that one needs `mark_presence` instead.
        """
        calls = [
            ScriptCall([f"{keys.table(table_id)}:presence"], [f"{seat}:{subscriber}", lifetime_ms])
            for table_id, seat, subscriber in presences
        ]
        return [*map(bool, await self._connection.try_many(RENEW_STREAM, calls))]


def _plain_read(table_id: str) -> ScriptCall:
    return ScriptCall(_read_keys(table_id), (b"", 0, 0))


def _read_keys(table_id: str) -> list[str]:
    key = keys.table(table_id)
    return [key, f"{key}:log", f"{key}:presence"]


def _is_reading_of(snapshot: Snapshot, reply: Sequence[Any]) -> bool:
    match reply:
        case [_, head, _, online, *_]:
            return (head, _seats(online)) == (snapshot.head, snapshot.online_seats)
    return False


def _clears_up(change: Change) -> bool:
    """Tell whether the change ends a table or takes someone off it, as a ban or an erasure does."""
    if change.parent is None or change.moves or change.newcomers:
        return False
    before, after = change.parent.table, change.table
    return before.is_open != after.is_open or bool(_traces(before) - _traces(after))


def _traces(table: Table) -> set[tuple[str, bool]]:
    return {(person.id, table.has_member(person.id)) for person in table.players} | {
        (seat.reserved_for, False) for seat in table.seats if seat.reserved_for
    }


def _touches_index(change: Change) -> bool:
    return change.parent is None or not change.table.is_open


def _index_keys(change: Change) -> list[str]:
    return index_keys(keys.partition_of(change.table.id)) if _touches_index(change) else []


def _field(request: RequestMark | None) -> bytes:
    return b"request:" + request.key if request else b""


def _seats(presence: list[bytes]) -> frozenset[int]:
    return frozenset(int(member.partition(b":")[0]) for member in presence)


def _start_for(after: int) -> int:
    """Return where to read from: one entry early, since each is shown with the one before it."""
    return max(0, after - 1)


def _whole(items: list[T], count: int) -> list[T]:
    if len(items) != count:
        raise codec.UnreadableRecordError
    return items

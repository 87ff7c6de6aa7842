"""The history of an ended table without its game's own events, which its rules give again.

A step is the deal or a move, with the events that it caused. The log is cut into chapters, each of
which starts from a stored state, so that a page of a long game needs no replay of all of it.
"""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Raw, Struct

from engine.dealer import Dealer, seed_from_text
from engine.game import Event, Step
from service.model.tables.log import Entry, PlayedMove
from service.model.tables.table import Table
from service.store.redis import codec
from service.store.redis.codec import Envelope, UnreadableRecordError
from service.store.tables import table_codec
from service.store.tables.columns import MoveColumns, pack_times, unpack_times
from service.store.tables.deflating import deflate, inflate
from service.store.tables.whole_history import AT, parts_of

KIND = "replayed"
STEPS_IN_A_CHAPTER = 300
_DIGEST_BYTES = 8


class ReplayMismatchError(UnreadableRecordError):
    """The rules do not give the events that the table had."""

    def __init__(self, table: Table) -> None:
        super().__init__(
            f"version {table.rules_version} of {table.game} does not play {table.id} as it did"
        )


class Chapter(Struct, array_like=True):
    """Some steps, and the table's own entries among and after them."""

    # Its entries are those above version `after`, up to and including `through`.
    after: int
    through: int
    # The deal is step 0, and a move has its number.
    first_step: int
    steps: int
    # The position before its first step.
    state: Raw
    dealer_counter: int
    # Of the events of its steps.
    digest: bytes
    # The table's own entries without their times, and how many steps come before each.
    kept: list[Raw]
    steps_before: list[int]


class ReplayedHistory(Struct, array_like=True):
    chapters: list[Chapter]
    moves: MoveColumns
    # Of each step and each kept entry, in the order of the log.
    first_time: int
    times: bytes

    def replay(self, table: Table, index: int) -> Iterator[list[Entry]]:
        """Yield a chapter's entries a few at a time. They are true only if it then ends.

        It raises ReplayMismatchError unless the rules gave the events that were dropped.
        """
        chapter = self.chapters[index]
        skipped = sum(each.steps + len(each.kept) for each in self.chapters[:index])
        times = iter(unpack_times(self.first_time, self.times)[skipped:])
        kept = list(zip(chapter.steps_before, chapter.kept, strict=True))[::-1]
        numbers = range(chapter.first_step, chapter.first_step + chapter.steps)
        moves = self.moves.between(max(0, numbers.start - 1), numbers.stop - 1)
        steps = _steps(table, moves, chapter)
        version, last, events = chapter.after, None, list[Event]()
        for done in range(chapter.steps + 1):
            entries = []
            while kept and kept[-1][0] == done:
                version += 1
                stored = _with_time(kept.pop()[1], next(times))
                last = table_codec.decode_entry(stored, table.hosted, version, last)
                entries.append(last)
            if done < chapter.steps:
                step, by_bot = next(steps)
                at, number, previous = next(times), numbers[done] or None, None
                for event in step.events:
                    version += 1
                    last = Entry(version, at, event, number, by_bot, previous)
                    entries.append(last)
                    previous = event
                events += step.events
            yield entries
        if _digest(events) != chapter.digest:
            raise ReplayMismatchError(table)


def pack_history(table: Table, entries: Sequence[bytes], moves: Sequence[bytes]) -> bytes:
    """Return the form without the game's events, once reading it has given every byte again.

    Otherwise it raises UnreadableRecordError.
    """
    played = list(map(table_codec.decode_move, moves))
    log = table_codec.decode_entries(entries, table.hosted, 0)
    packed = deflate(KIND, codec.pack(_without_events(table, log, entries, played)))
    history = unpack_history(packed)
    chapters = range(len(history.chapters))
    again = [entry for index in chapters for few in history.replay(table, index) for entry in few]
    # The bytes are compared too, since they may hold what only a later release knows.
    if (
        again != log
        or list(map(table_codec.encode_move, history.moves.between(0, len(moves)))) != list(moves)
        or any(
            table_codec.encode_entry(entry, b"") != codec.pack(parts_of(stored))
            for entry, stored in zip(again, entries, strict=True)
            if entry.is_of_the_game
        )
    ):
        raise ReplayMismatchError(table)
    return packed


def is_replayed(data: bytes) -> bool:
    return bool(codec.unpack(data, Envelope).kind == KIND)


def unpack_history(data: bytes) -> ReplayedHistory:
    history: ReplayedHistory = codec.unpack(inflate(data), ReplayedHistory)
    return history


def _without_events(
    table: Table, log: Sequence[Entry], stored: Sequence[bytes], moves: Sequence[PlayedMove]
) -> ReplayedHistory:
    chapters = [Chapter(0, 0, 0, 0, Raw(codec.pack(None)), 0, b"", [], [])]
    steps, times, latest = _steps(table, moves, chapters[0]), [], None
    version = 0
    while version < len(log):
        chapter = chapters[-1]
        times.append(log[version].at)
        if not log[version].is_of_the_game:
            chapter.kept.append(_without_time(stored[version]))
            chapter.steps_before.append(chapter.steps)
            version += 1
        else:
            if latest and chapter.steps == STEPS_IN_A_CHAPTER:
                start = Raw(codec.pack(latest.state)), latest.dealer.counter
                first_step = chapter.first_step + chapter.steps
                chapters.append(chapter := Chapter(version, 0, first_step, 0, *start, b"", [], []))
            latest, _ = next(steps, (None, False))
            if latest is None:
                raise ReplayMismatchError(table)
            chapter.steps += 1
            version += len(latest.events)
        chapter.through = version
    for chapter in chapters:
        entries = log[chapter.after : chapter.through]
        chapter.digest = _digest([entry.event for entry in entries if entry.is_of_the_game])
    columns = MoveColumns.of(moves, len(table.seats))
    return ReplayedHistory(chapters, columns, times[0], pack_times(times))


def _steps(
    table: Table, moves: Sequence[PlayedMove], start: Chapter
) -> Iterator[tuple[Step[Any], bool]]:
    """Yield each step from the start of a chapter, and whether a bot made its move."""
    rules, dealer = table.rules, Dealer(seed_from_text(table.seed), start.dealer_counter)
    try:
        if start.first_step:
            step = Step(codec.unpack(start.state, rules.state_type), (), dealer)
        else:
            step = rules.start(len(table.seats), table.options, dealer)
            yield step, False
        parsed = {each: rules.parse_move(each) for each in {move.notation for move in moves}}
        for move in moves:
            step = rules.apply(step.state, parsed[move.notation], step.dealer)
            yield step, move.by_bot
    except Exception:
        # Changed rules may throw anything, and their message may quote a secret.
        raise ReplayMismatchError(table) from None


def _digest(events: Sequence[Event]) -> bytes:
    stored = codec.pack([(event.kind, table_codec.stored_body(event)) for event in events])
    return hashlib.blake2b(stored, digest_size=_DIGEST_BYTES).digest()


def _without_time(entry: bytes) -> Raw:
    parts = parts_of(entry)
    del parts[AT]
    return Raw(codec.pack(parts))


def _with_time(kept: Raw, at: int) -> bytes:
    parts = codec.unpack(kept, list[Raw])
    parts.insert(AT, at)
    return codec.pack(parts)

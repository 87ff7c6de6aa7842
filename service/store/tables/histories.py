"""Writes and reads a compacted table's history, in whichever of its two forms suits the table."""

import logging
from collections.abc import Iterator, Sequence

from cachetools import LRUCache

from service.model.tables.log import Entry, PlayedMove
from service.model.tables.table import Table
from service.pacing import give_way, in_pieces
from service.store.redis.codec import UnreadableRecordError
from service.store.tables import replayed_history, table_codec, whole_history
from service.store.tables.replayed_history import Chapter, ReplayMismatchError

logger = logging.getLogger(__name__)

_ENTRIES_KEPT = 20_000


def pack_history(table: Table, entries: Sequence[bytes], moves: Sequence[bytes]) -> bytes:
    """Return the smallest form of a stored log and its moves that is safe.

    Only a built-in game's events are dropped. Nothing holds a plug-in to playing as it did, so its
    rules are not even run.
    """
    if table.hosted.is_built_in and table.state is not None:
        try:
            return replayed_history.pack_history(table, entries, moves)
        except UnreadableRecordError:
            logger.warning("kept the events that a replay did not give", extra={"table": table.id})
    return whole_history.pack_history(entries, moves)


async def moves_in(history: bytes, start: int, stop: int) -> list[PlayedMove]:
    """Return the moves with numbers above `start`, up to and including `stop`."""
    if replayed_history.is_replayed(history):
        return replayed_history.unpack_history(history).moves.between(start, stop)
    return await decode_moves(
        list(map(bytes, whole_history.unpack_history(history).moves[start:stop]))
    )


async def decode_moves(stored: Sequence[bytes]) -> list[PlayedMove]:
    return [table_codec.decode_move(move) async for piece in in_pieces(stored) for move in piece]


class _ChapterReplay:
    """One chapter's replay. Whichever reader is running plays its next move, so none waits for
    another that has been slowed.
    """

    def __init__(self, chapter: Chapter, pieces: Iterator[list[Entry]]) -> None:
        self.size = chapter.through - chapter.after
        self._entries: list[Entry] = []
        self._is_checked = False
        self._playing = self._play(pieces)

    def _play(self, pieces: Iterator[list[Entry]]) -> Iterator[None]:
        for piece in pieces:
            self._entries += piece
            yield
        self._is_checked = True

    async def entries(self, table: Table) -> list[Entry]:
        for _ in self._playing:
            await give_way()
        if not self._is_checked:
            raise ReplayMismatchError(table)
        return self._entries


class LogReader:
    """Decodes stretches of logs, and remembers the chapters that it has lately replayed."""

    def __init__(self) -> None:
        # The history itself is in the key, since a failover can undo one and let another be made.
        self._replays: LRUCache[tuple[str, bytes, int], _ChapterReplay] = LRUCache(
            _ENTRIES_KEPT, getsizeof=lambda replay: min(replay.size, _ENTRIES_KEPT)
        )

    async def entries(
        self, table: Table, history: bytes, later: list[bytes], start: int, stop: int
    ) -> list[Entry]:
        """Return the entries above version `start` and up to `stop`: first those of the history,
        if there is one, and then those stored later.
        """
        entries: list[Entry] = []
        if history and replayed_history.is_replayed(history):
            entries = await self._replayed(table, history, start, stop)
        elif history:
            later = whole_history.unpack_history(history).entries_between(start, stop) + later
        async for piece in in_pieces(later):
            before = entries[-1] if entries else None
            entries += table_codec.decode_entries(piece, table.hosted, start + len(entries), before)
        return entries

    async def _replayed(self, table: Table, data: bytes, start: int, stop: int) -> list[Entry]:
        history, entries = replayed_history.unpack_history(data), []
        for index, chapter in enumerate(history.chapters):
            if start < chapter.through and chapter.after < stop:
                key = table.id, data, index
                if (replay := self._replays.get(key)) is None:
                    replay = _ChapterReplay(chapter, history.replay(table, index))
                    self._replays[key] = replay
                whole = await replay.entries(table)
                entries += whole[max(0, start - chapter.after) : stop - chapter.after]
        return entries

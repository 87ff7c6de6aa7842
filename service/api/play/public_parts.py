"""What all who see a table at one moment, in one language, have in common."""

from functools import cached_property
from typing import Any, Self

from engine.game import MovePlayed
from service.api.games.game_api import GameMove, TableEvent
from service.api.play.wording import TableWording
from service.i18n import Translator
from service.model.tables.log import Entry
from service.model.tables.table import Snapshot

# An older event is seldom wanted by two viewers at once, and a snapshot should stay small.
_EVENTS_KEPT = 32


class WordedMove:
    """A move as some viewers saw it played, which is put into words when one of them asks."""

    def __init__(self, wording: TableWording, played: MovePlayed) -> None:
        self.played = played
        self._wording = wording

    @cached_property
    def move(self) -> GameMove:
        return self._wording.move(self.played.move)

    @cached_property
    def text(self) -> str:
        played, wording = self.played, self._wording
        return wording.api.move_text(played.seat, played.move, wording.narrator)


class PublicParts:
    """Keeps API objects that no viewer went into, so that each is made and rendered only once."""

    __slots__ = ("_events", "_last_move", "seats", "wording")

    def __init__(self, wording: TableWording) -> None:
        self.wording = wording
        self.seats: list[Any] | None = None
        self._events: dict[int, tuple[Entry, TableEvent]] = {}
        self._last_move: WordedMove | None = None

    @classmethod
    def of(cls, snapshot: Snapshot, translator: Translator) -> Self:
        parts: Self | None = snapshot.public_parts.get(translator.language)
        if parts is None:
            parts = cls(TableWording(snapshot.table, translator))
            snapshot.public_parts[translator.language] = parts
        return parts

    def worded(self, played: MovePlayed) -> WordedMove:
        """Return a move's words. Viewers share them only if they saw the very same event."""
        if self._last_move is None or self._last_move.played is not played:
            self._last_move = WordedMove(self.wording, played)
        return self._last_move

    def event(self, entry: Entry) -> TableEvent | None:
        """Return the entry as it was shown to a viewer from whom nothing in it is secret."""
        kept = self._events.get(entry.version)
        return kept[1] if kept and kept[0] is entry else None

    def keep_event(self, entry: Entry, shown: TableEvent) -> None:
        if entry.version > self.wording.table.version - _EVENTS_KEPT:
            self._events[entry.version] = entry, shown

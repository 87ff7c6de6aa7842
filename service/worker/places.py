"""Shares a worker's places for slow work among the players who caused it, the lightest first."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from cachetools import LRUCache

from service.model.work import Lane, Line
from service.store.work.queue import Waiting

_HALF_LIFE_SECONDS = 10.0
_PLAYERS_REMEMBERED = 10_000


class Room(NamedTuple):
    """How much of a lane's work a worker holds at once, for each game."""

    places: int
    for_one_player: int
    # The seconds that each piece adds to its player's load while it waits.
    weight: float


def rooms_for(threads: int) -> dict[Lane, Room]:
    return {
        Lane.LIVE: Room(256, 16 * threads, 0.1),
        Lane.BOTS_ALONE: Room(8 * threads, 4 * threads, 0.1),
        Lane.REVIEWS: Room(threads, threads, 3.0),
        Lane.SPARE: Room(threads, threads, 0),
        Lane.WEBHOOKS: Room(64, 64, 0),
    }


class Places:
    """What waits in each line as far as this worker has seen, and what it holds of each."""

    def __init__(self, threads: int, on_free: Callable[[], None]) -> None:
        self._rooms = rooms_for(threads)
        self._on_free = on_free
        self._seen: dict[int, Mapping[Line, Waiting]] = {}
        # The same, by lane and game, then by line, then by partition.
        self._waiting: dict[tuple[Lane, str], dict[Line, dict[int, Waiting]]] = defaultdict(dict)
        self._held: dict[tuple[Lane, str], Counter[Line]] = defaultdict(Counter)
        # By player: the seconds of thinking that they have had, and when that was worked out.
        self._used: LRUCache[str, tuple[float, float]] = LRUCache(_PLAYERS_REMEMBERED)

    def note(self, partition: int, lines: Mapping[Line, Waiting]) -> None:
        """Replace what is known to wait in a partition."""
        for line in self._seen.get(partition, {}).keys() - lines.keys():
            in_room = self._waiting[line.lane, line.game]
            del in_room[line][partition]
            if not in_room[line]:
                del in_room[line]
        for line, waiting in lines.items():
            self._waiting[line.lane, line.game].setdefault(line, {})[partition] = waiting
        self._seen[partition] = lines

    def note_return(self, partition: int, line: Line, since: int) -> None:
        """Note work that has gone back to its line, so that it competes for the place it left."""
        lines = self._seen.get(partition, {})
        length = lines[line].length if line in lines else 0
        self.note(partition, {**lines, line: Waiting(since, length + 1)})

    def offer(self) -> dict[int, dict[Line, int]]:
        """Return how much to claim from each line of each partition, to fill the free places."""
        offers: dict[int, dict[Line, int]] = defaultdict(dict)
        for (lane, game), lines in self._waiting.items():
            room, held = self._rooms[lane], self._held[lane, game]
            free = room.places - held.total()
            for line in sorted(lines, key=self._rank) if free > 0 else ():
                wanted = min(free, room.for_one_player - held[line])
                for partition, count in _oldest(lines[line], wanted):
                    offers[partition][line] = count
                    free -= count
        return offers

    def take(self, line: Line) -> "Place":
        self._held[line.lane, line.game][line] += 1
        return Place(self, line)

    def free(self, line: Line) -> None:
        self._held[line.lane, line.game] -= Counter([line])
        self._on_free()

    def load_of(self, player: str) -> float:
        """Return the seconds of thinking that a player has had lately, or has asked for."""
        asked = sum(
            self._rooms[lane].weight * waiting.length
            for (lane, game), lines in self._waiting.items()
            for waiting in lines.get(Line(lane, game, player), {}).values()
        )
        return self._used_by(player) + asked

    def charge(self, player: str, seconds: float) -> None:
        self._used[player] = self._used_by(player) + seconds, time.monotonic()

    def _used_by(self, player: str) -> float:
        seconds, at = self._used.get(player, (0, 0))
        return seconds * math.exp2((at - time.monotonic()) / _HALF_LIFE_SECONDS)

    def _rank(self, line: Line) -> tuple[float, Waiting]:
        return self.load_of(line.player), min(self._waiting[line.lane, line.game][line].values())


def _oldest(parts: Mapping[int, Waiting], wanted: int) -> Iterator[tuple[int, int]]:
    """Yield the partitions that have waited longest, and how much to take from each."""
    each = math.ceil(wanted / len(parts))
    for partition in sorted(parts, key=parts.__getitem__):
        if wanted <= 0:
            return
        count = min(wanted, each, parts[partition].length)
        wanted -= count
        yield partition, count


class Place:
    """One job's place on a worker."""

    def __init__(self, places: Places, line: Line) -> None:
        self.line = line
        self._places = places
        self._is_held = True

    @property
    def load(self) -> float:
        return self._places.load_of(self.line.player)

    def charge(self, seconds: float) -> None:
        self._places.charge(self.line.player, seconds)

    def leave(self) -> None:
        if self._is_held:
            self._is_held = False
            self._places.free(self.line)

    @contextmanager
    def occupied(self) -> Iterator[None]:
        """Make this the current task's place, and leave it afterwards."""
        _current.set(self)
        try:
            yield
        finally:
            self.leave()


_current: ContextVar[Place | None] = ContextVar("place", default=None)
current_place = _current.get


def leave_place() -> None:
    """Free the running job's place early, since the slow part of its work is done."""
    if place := current_place():
        place.leave()

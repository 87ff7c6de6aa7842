"""Decides which search may use a thread next."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from service.model.work import Lane
from service.worker.places import Place, current_place

# Added to a player's load. So a person's move goes ahead of others' reviews and tables of bots,
# unless that person has lately had most of a core.
_HANDICAP_SECONDS = {Lane.LIVE: 0, Lane.BOTS_ALONE: 10, Lane.REVIEWS: 10, Lane.SPARE: math.inf}
THINKING_LANES = len(_HANDICAP_SECONDS)


@dataclass(eq=False)
class Turn:
    """One search's wait for a thread, and then its use of it."""

    lane: Lane
    place: Place | None
    begun: asyncio.Event = field(default_factory=asyncio.Event)
    # It only uses time that nobody wanted, so the next in its lane does not wait for it.
    is_lingering: bool = False

    @property
    def player(self) -> str:
        return self.place.line.player if self.place else ""


class Turns:
    """Gives some threads to the searches of the lightest players first.

    A search cannot be interrupted, so one that outranks another lane's search starts alongside it.
    """

    def __init__(self, threads: int) -> None:
        self._threads = threads
        self._waiting: list[Turn] = []
        self._running: list[Turn] = []

    def __len__(self) -> int:
        return len(self._waiting) + len(self._running)

    @asynccontextmanager
    async def take(self, lane: Lane) -> AsyncIterator[Turn]:
        """Wait for a thread, and charge its use to the player who caused the current job."""
        turn = Turn(lane, current_place())
        self._waiting.append(turn)
        self._start_next()
        began = None
        try:
            await turn.begun.wait()
            began = time.monotonic()
            yield turn
        finally:
            if turn.place and began:
                turn.place.charge(time.monotonic() - began)
            (self._running if turn.begun.is_set() else self._waiting).remove(turn)
            self._start_next()

    def rivals_per_thread(self, turn: Turn) -> float:
        """Return for how many waiting searches a live one must leave time.

        Each other player counts once, so that one with many tables weakens only their own bots.
        """
        players = [each.player for each in self._waiting if each.lane is Lane.LIVE]
        return (players.count(turn.player) + len(set(players) - {turn.player})) / self._threads

    def _start_next(self) -> None:
        places = {turn.player: turn.place for turn in (*self._running, *self._waiting)}
        loads = {player: place.load if place else 0 for player, place in places.items()}

        def rank(turn: Turn) -> float:
            return _HANDICAP_SECONDS[turn.lane] + loads[turn.player]

        passed_over = 0
        for turn in sorted(self._waiting, key=rank):
            rivals = sum(each.lane is turn.lane and not each.is_lingering for each in self._running)
            if turn.lane is not Lane.LIVE:
                ahead = passed_over + sum(rank(each) <= rank(turn) for each in self._running)
                rivals = max(rivals, ahead)
            if rivals < self._threads:
                self._waiting.remove(turn)
                self._running.append(turn)
                turn.begun.set()
            else:
                passed_over += 1

"""One process's copies of tournaments, with their standings, which all its readers share."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from cachetools import TTLCache

from engine.sides import Teams, teams_of
from service.model.catalogue import Catalogue, HostedGame
from service.model.errors import unavailable
from service.model.tournaments.tournament import Tournament, no_such_tournament
from service.pacing import start_common_task
from service.store.redis import codec
from service.store.tournaments.tournament_store import Change, Glance, Reading, TournamentStore
from service.tables.tournaments.standings import Standing, standings_of

G = TypeVar("G", bound=Glance)

# The copies that are kept have this many places in rounds between them, in about 30 MB.
_PLACES_KEPT = 100_000
_KEPT_SECONDS = 300
_MAX_ATTEMPTS = 50


class TournamentGame(NamedTuple):
    hosted: HostedGame
    options: Any
    teams: Teams


def game_of(tournament: Tournament, catalogue: Catalogue) -> TournamentGame:
    """Return the rules and options that a tournament began with."""
    hosted = catalogue.find(tournament.plan.game, tournament.rules_version)
    if hosted is None:
        raise codec.UnknownRecordError
    options = codec.unpack(tournament.options, hosted.rules.options_type)
    return TournamentGame(
        hosted, options, teams_of(hosted.rules, tournament.plan.setup.seats, options)
    )


@dataclass
class Board:
    """A tournament as one read found it, and what follows from that."""

    reading: Reading
    catalogue: Catalogue
    # A later read in this process has a higher one.
    number: int = field(default_factory=count().__next__)
    # What its viewers have in common, so that it is made only once.
    shared: dict[Hashable, Any] = field(default_factory=dict)
    _standings: asyncio.Future[list[Standing]] | None = None

    @property
    def tournament(self) -> Tournament:
        return self.reading.tournament

    @cached_property
    def game(self) -> TournamentGame:
        """Found only when it is needed, so that erasure works even if the game is not hosted."""
        return game_of(self.tournament, self.catalogue)

    async def standings(self) -> list[Standing]:
        """Return the standings. A large field takes too long for the event loop."""
        if self._standings is None:
            self._standings = start_common_task(
                asyncio.to_thread(standings_of, self.reading.crosstable, self.game.teams)
            )
        return await asyncio.shield(self._standings)

    @cached_property
    def keys_by_player(self) -> dict[str | None, str]:
        entrants = self.reading.crosstable.entrants
        return {each.player_id: key for key, each in entrants.items() if each.player_id}

    @cached_property
    def tables_by_key(self) -> dict[str | None, int]:
        """The index of each entrant's table in the latest round."""
        rounds = self.reading.crosstable.rounds
        pairings = enumerate(rounds[-1].pairings if rounds else ())
        return {key: index for index, pairing in pairings for key in pairing.seats if key}


class Boards:
    def __init__(self, store: TournamentStore, catalogue: Catalogue) -> None:
        self.store = store
        self.catalogue = catalogue
        self._kept: TTLCache[str, Board] = TTLCache(_PLACES_KEPT, _KEPT_SECONDS, getsizeof=_size)
        self._reads: WeakValueDictionary[str, _SharedRead] = WeakValueDictionary()

    async def find(self, tournament_id: str) -> Board | None:
        """Return a tournament as it is now. Those who ask during one read share the next."""
        shared = self._reads.setdefault(tournament_id, _SharedRead())
        if shared.next is None:
            shared.next = start_common_task(self._read_in_turn(tournament_id, shared))
        return await asyncio.shield(shared.next)

    async def read(self, tournament_id: str) -> Reading | None:
        board = await self.find(tournament_id)
        return board.reading if board else None

    async def change(
        self, read: Callable[[], Awaitable[G | None]], edit: Callable[[G], Change | None]
    ) -> G:
        """Read and edit a tournament until the edit finds nothing to do, and return what it saw."""
        for _ in range(_MAX_ATTEMPTS):
            if (basis := await read()) is None:
                raise no_such_tournament()
            if (change := edit(basis)) is None:
                return basis
            await self.store.commit(basis, change)
        raise unavailable("crowded")

    async def _read_in_turn(self, tournament_id: str, shared: "_SharedRead") -> Board | None:
        async with shared.turn:
            shared.next = None
            board = self._kept.get(tournament_id)
            reading = await self.store.read(tournament_id, board.reading if board else None)
            if reading is None:
                return None
            if board is None or board.reading is not reading:
                board = Board(reading, self.catalogue)
            self._kept[tournament_id] = board
            return board


@dataclass
class _SharedRead:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    next: asyncio.Task[Board | None] | None = None


def _size(board: Board) -> int:
    return 20 + board.reading.entrant_count * (board.tournament.round + 2)

"""Reading a day's deal and standings, and a player's own tries."""

import asyncio
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from service.actions.caller import Caller
from service.model import daily
from service.model.daily import Deal, Score, Streak, Try, TryStatus
from service.model.paging import Page, check_list_size, parse_number_cursor
from service.model.players.player import Person
from service.model.settings import Settings
from service.store.daily.boards import BoardStore, DayBoard
from service.store.daily.deals import DealStore
from service.store.daily.tries import TryStore
from service.store.players.player_store import PlayerStore
from service.store.redis.clock import Clock
from service.store.tables.table_store import TableStore
from service.tables.daily.tries import status_of


class OwnTry(NamedTuple):
    played: Try
    # The days in a row that it made.
    run: int
    rank: int | None
    ranked_count: int


class Overview(NamedTuple):
    day: int
    deal: Deal | None
    is_revealed: bool
    ranked_count: int
    own: OwnTry | None
    streak: Streak | None


class Place(NamedTuple):
    person: Person
    rank: int
    score: Score
    # Given only once anyone may see the table.
    table_id: str | None


@dataclass(frozen=True)
class DailyStandings:
    deals: DealStore
    tries: TryStore
    boards: BoardStore
    players: PlayerStore
    tables: TableStore
    clock: Clock
    settings: Settings

    async def overview(self, caller: Caller, game: str, date: str | None) -> Overview:
        """Return a day's deal, with the caller's part in it if they have a token."""
        now = self.clock.now()
        day, own, streak = daily.parse_day(date, daily.day_of(now)), None, None
        if await caller.viewer_id():
            person = (await caller.account()).person
            tries = await self._tries_of(person.id, game)
            streak = daily.streak_of(tries, daily.day_of(now))
            if played := next((each for each in tries if each.day == day), None):
                own = await self._own(person, played, daily.runs_of(tries))
        deal, count = await self.deals.find(game, day), await self.boards.size(DayBoard(game, day))
        return Overview(day, deal, now >= daily.reveals_at(day), count, own, streak)

    async def my_tries(
        self, caller: Caller, game: str, first: int, after: str | None
    ) -> Page[OwnTry]:
        """Return a page of the caller's tries at a game, the latest first."""
        person = (await caller.account()).person
        check_list_size(self.settings, first)
        before = parse_number_cursor(after)
        tries = await self._tries_of(person.id, game)
        runs, left = daily.runs_of(tries), [t for t in tries if before is None or t.day < before]
        shown = await asyncio.gather(*(self._own(person, each, runs) for each in left[:first]))
        return Page(shown, str(left[first - 1].day) if len(left) > first else None)

    async def leaders(
        self, game: str, date: str | None, of_programs: bool, first: int, after: str | None
    ) -> Page[Place]:
        """Return a page of a day's ranked tries, best first."""
        check_list_size(self.settings, first)
        board = DayBoard(game, daily.parse_day(date, daily.day_of(self.clock.now())), of_programs)
        offset = parse_number_cursor(after) or 0
        while True:
            player_ids = await self.boards.leaders(board, offset, first + 1)
            found = await asyncio.gather(*(self._place(board, each) for each in player_ids))
            places = list(filter(None, found))
            if len(places) == len(found):
                return Page(places[:first], str(offset + first) if len(places) > first else None)

    async def _place(self, board: DayBoard, player_id: str) -> Place | None:
        """Return a player's place, or take off the board one whom a cut-off erasure left there."""
        person = await self.players.find(player_id)
        played = await self.tries.find(player_id, board.game, board.day)
        if not (person and played and played.score):
            await self.boards.remove(board.game, board.day, player_id)
            return None
        is_open_to_all = self.clock.now() >= daily.reveals_at(board.day) + daily.REVEAL_SPREAD_MS
        rank = await self.boards.rank_of(board, played.score)
        return Place(person, rank, played.score, played.table_id if is_open_to_all else None)

    async def _own(self, person: Person, played: Try, runs: dict[int, int]) -> OwnTry:
        board = DayBoard(played.game, played.day, person.is_program)
        count = await self.boards.size(board)
        rank = await self.boards.rank_of(board, played.score) if played.score and count else None
        # A score is stored a moment before its place on the board.
        return OwnTry(played, runs.get(played.day, 0), rank, max(count, rank or 0))

    async def _tries_of(self, player_id: str, game: str) -> list[Try]:
        tries = await self.tries.of_player(player_id)
        return [await self._up_to_date(each) for each in tries if each.game == game]

    async def _up_to_date(self, played: Try) -> Try:
        """Return a try as its table shows it, which a worker may not have noted yet."""
        if played.status is not TryStatus.PLAYING:
            return played
        snapshot = await self.tables.load(played.table_id)
        status = status_of(snapshot.table, self.clock.now()) if snapshot else TryStatus.UNFINISHED
        return replace(played, status=status)

"""A tournament's standings and pairings, and the subscription to them."""

import asyncio
from collections.abc import AsyncGenerator, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from service.actions.caller import Caller
from service.actions.tournaments.finding import Summary, account_or_none, is_member
from service.model.errors import ServiceError
from service.model.paging import Page, check_list_size, parse_number_cursor
from service.model.players.player import Account, Person
from service.model.settings import Settings
from service.model.tournaments.rounds import Pairing, RoundResult, Score
from service.model.tournaments.tournament import Stage, no_such_tournament
from service.model.validation import check_range
from service.runtime.subscribers import Subscribers
from service.runtime.tournament_boards import Board, Boards
from service.runtime.tournament_feeds import TournamentFeeds
from service.store.players.player_store import PlayerStore
from service.store.tables.table_store import TableStore
from service.tables.tournaments.plans import MAX_ROUNDS
from service.tables.tournaments.standings import BYE_POINTS, Standing

_BYE = (Score(RoundResult.BYE, BYE_POINTS),)


class Row(NamedTuple):
    standing: Standing
    person: Person | None


@dataclass(frozen=True, slots=True)
class Report:
    """A page of the standings, and the viewer's own part in the tournament."""

    summary: Summary
    page: Page[Row]
    own: Row | None
    # Their table in the round that is under way, until it has a result.
    table_id: str | None
    has_bye: bool


class Meeting(NamedTuple):
    """One table of a round, or one bye, which has no table."""

    round: int
    table_id: str | None
    pairing: Pairing
    people: list[Person | None]


class _Common(NamedTuple):
    host: Person | None
    page: Page[Row]
    standings: dict[str | None, Standing]


@dataclass(frozen=True)
class Following:
    boards: Boards
    feeds: TournamentFeeds
    players: PlayerStore
    tables: TableStore
    subscribers: Subscribers
    settings: Settings

    async def standings(
        self, caller: Caller, tournament_id: str, first: int, after: str | None
    ) -> Report:
        account = await account_or_none(caller)
        check_list_size(self.settings, first)
        offset = parse_number_cursor(after) or 0
        board = _visible(await self.boards.find(tournament_id), account)
        return await self._report(board, await self._common(board, first, offset), account)

    async def pairings(
        self,
        caller: Caller,
        tournament_id: str,
        round_number: int | None,
        player_id: str | None,
        first: int,
        after: str | None,
    ) -> Page[Meeting]:
        """Return a page of the tables and byes, by round and from the top table down."""
        account = await account_or_none(caller)
        check_list_size(self.settings, first)
        check_range("round", round_number, 1, MAX_ROUNDS)
        offset = parse_number_cursor(after) or 0
        board = _visible(await self.boards.find(tournament_id), account)
        tournament, key = board.tournament, board.keys_by_player.get(player_id, "")
        seated = tournament.round - (tournament.stage is Stage.SEATING)
        wanted = [
            (number, index if index < len(each.pairings) else None, pairing)
            for number, each in enumerate(board.reading.crosstable.rounds[:seated], 1)
            if round_number in (None, number)
            for index, pairing in enumerate(
                (*each.pairings, *(Pairing((bye,), 0, _BYE) for bye in each.byes))
            )
            if not player_id or key in pairing.seats
        ]
        meetings = [
            Meeting(
                number,
                None if index is None else tournament.table_id(number, index),
                pairing,
                await self._people(board, pairing.seats),
            )
            for number, index, pairing in wanted[offset : offset + first]
        ]
        return Page(meetings, _cursor(offset + first, len(wanted)))

    async def follow(
        self, caller: Caller, tournament_id: str, first: int
    ) -> AsyncGenerator[Report, None]:
        """Yield the top of the standings at once, and again whenever the report differs."""
        account = await account_or_none(caller)
        check_list_size(self.settings, first)
        _visible(await self.boards.find(tournament_id), account)
        async with self.subscribers.open(
            account.id if account else None, caller.token
        ) as subscriber:
            told: list[Board | None] = []

            def tell(board: Board | None) -> None:
                told[:] = [board]
                subscriber.wake()

            async with self.feeds.watching(tournament_id, tell):
                board, sent = await self.boards.find(tournament_id), None
                while True:
                    shown = _visible(board, account)
                    try:
                        common = await self._shared(shown, first)
                        report = await self._report(shown, common, account)
                    except ServiceError as error:
                        await subscriber.pause_or_raise(error)
                        continue
                    if report != sent:
                        sent = report
                        yield report
                    await subscriber.wait()
                    if told and _is_newer(fresh := told.pop(), shown):
                        board = fresh

    async def _report(self, board: Board, common: _Common, account: Account | None) -> Report:
        tournament, reading = board.tournament, board.reading
        key = board.keys_by_player.get(account.id) if account else None
        is_host = account is not None and account.id == tournament.host_id
        entrant = reading.entrant(key)
        summary = Summary(
            tournament, board.game, reading.entrant_count, common.host, is_host, entrant
        )
        standing = common.standings.get(key)
        own = Row(standing, account.person) if standing and account else None
        has_bye = bool(tournament.running_round) and key in reading.crosstable.rounds[-1].byes
        return Report(summary, common.page, own, await self._table_of(board, key), has_bye)

    async def _table_of(self, board: Board, key: str | None) -> str | None:
        tournament, index = board.tournament, board.tables_by_key.get(key)
        if index is None or board.reading.crosstable.rounds[-1].pairings[index].scores:
            return None
        table_id = tournament.table_id(tournament.round, index)
        # A table's clock runs from its opening, even if its worker dies before opening the rest.
        is_open = tournament.stage is Stage.PLAYING or await self.tables.load(table_id)
        return table_id if is_open else None

    async def _shared(self, board: Board, first: int) -> _Common:
        """Return what all subscribers are sent alike. Only the first of them looks up names."""
        async with board.shared.setdefault("lock", asyncio.Lock()):
            if first not in board.shared:
                board.shared[first] = await self._common(board, first, 0)
        common: _Common = board.shared[first]
        return common

    async def _common(self, board: Board, first: int, offset: int) -> _Common:
        standings = await board.standings()
        shown = standings[offset : offset + first]
        people = await self._people(board, (row.key for row in shown))
        page = Page([*map(Row, shown, people)], _cursor(offset + first, len(standings)))
        host = await self.players.find(board.tournament.host_id or "")
        return _Common(host, page, {row.key: row for row in standings})

    async def _people(self, board: Board, keys: Iterable[str | None]) -> list[Person | None]:
        """Return the entrants' players. One who is banned or removed is not named."""
        entrants = map(board.reading.entrant, keys)
        return await self.players.find_many(
            (each and each.is_ranked and each.player_id) or "" for each in entrants
        )


def _is_newer(fresh: Board | None, shown: Board) -> bool:
    return fresh is None or fresh.number > shown.number


def _visible(board: Board | None, account: Account | None) -> Board:
    if board and board.tournament.plan.is_public:
        return board
    if board and account:
        entrant = board.reading.entrant(board.keys_by_player.get(account.id))
        if is_member(account.id == board.tournament.host_id, entrant):
            return board
    raise no_such_tournament()


def _cursor(offset: int, count: int) -> str | None:
    return str(offset) if offset < count else None

"""Leaderboards, and each player's place on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from service.model.catalogue import Catalogue
from service.model.errors import UserErrorCode, invalid, refused
from service.model.paging import Page, check_list_size, parse_number_cursor
from service.model.players.player import Board, Person, Rating
from service.model.settings import Settings
from service.model.validation import check_text
from service.store.players.player_store import PlayerStore
from service.store.results.ratings import RatingStore
from service.store.results.seasons import SeasonStore

MOST_AMONG = 1000


class Ranking(NamedTuple):
    person: Person
    game: str
    rating: Rating
    rank: int


class Selection(NamedTuple):
    """Which of a leaderboard's players are wanted. By default they all are."""

    around: str | None = None
    among: Sequence[str] | None = None

    def check(self) -> None:
        if self.around is not None and self.among is not None:
            raise invalid("around", "around_and_among")
        if len(self.among or ()) > MOST_AMONG:
            raise invalid("among", "too_many_among", most=MOST_AMONG)
        check_text("around", self.around)
        for player_id in self.among or ():
            check_text("among", player_id)


@dataclass(frozen=True)
class Rankings:
    ratings: RatingStore
    seasons: SeasonStore
    players: PlayerStore
    catalogue: Catalogue
    settings: Settings

    async def leaderboard(
        self, board: Board, selection: Selection, first: int, after: str | None
    ) -> Page[Ranking]:
        """Return a page of a board's players, best first."""
        check_list_size(self.settings, first)
        selection.check()
        if board.season is not None and not 1 <= board.season <= await self.seasons.count():
            raise refused(UserErrorCode.NOT_FOUND, "no_such_season", field="season")
        offset = parse_number_cursor(after) or 0
        if selection.around is not None and after is None:
            place = await self.ratings.offset_of(board, selection.around)
            if place is None:
                return Page([], None)
            offset = max(place - (first - 1) // 2, 0)
        if selection.among is None:
            leaders = await self.ratings.leaders(board, offset, first + 1)
        else:
            leaders = await self.ratings.leaders_among(board, selection.among, offset, first + 1)
        ranks = dict(leaders[:first])
        people = await self.players.find_many(ranks)
        ratings = await self.ratings.read(board.game, list(ranks), board.season)
        rankings = [
            Ranking(person, board.game, rating.value, ranks[person.id])
            for person, rating in zip(people, ratings, strict=True)
            # Either may have been deleted since the board was read.
            if person and rating
        ]
        return Page(rankings, str(offset + first) if len(leaders) > first else None)

    async def of_player(
        self, player_id: str, *, even_if_banned: bool = False
    ) -> tuple[Person, list[Ranking]] | None:
        """Return a player and their ranking in each game, or None if there is no such player.

        A banned player has none, but `even_if_banned` gives the ranks that they would have.
        """
        person = await self.players.find(player_id)
        if person is None:
            return None
        rankings = []
        for game in (each.key for each in self.catalogue):
            (rating,) = await self.ratings.read(game, [person.id])
            if rating and (even_if_banned or not await self.ratings.is_withheld(game, person.id)):
                board = Board(game, of_programs=person.is_program)
                rank = await self.ratings.rank_of(board, rating.value.points)
                rankings.append(Ranking(person, game, rating.value, rank))
        return person, rankings

    async def withhold(self, player_id: str) -> None:
        """Take a banned player off every leaderboard."""
        for game in self.catalogue:
            await self.ratings.withhold(game.key, player_id)

    async def restore(self, player_id: str) -> None:
        """Put a player whose ban is lifted back on the leaderboards."""
        if person := await self.players.find(player_id):
            for game in self.catalogue:
                await self.ratings.restore(game.key, person)

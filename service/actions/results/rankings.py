"""Leaderboards, and each player's place on them."""

import asyncio
from dataclasses import dataclass
from typing import NamedTuple

from service.model.catalogue import Catalogue
from service.model.paging import Page, check_list_size, parse_number_cursor
from service.model.players.player import Board, Person, Rating
from service.model.settings import Settings
from service.store.players.player_store import PlayerStore
from service.store.results.ratings import RatingStore


class Ranking(NamedTuple):
    person: Person
    game: str
    rating: Rating
    rank: int


@dataclass(frozen=True)
class Rankings:
    ratings: RatingStore
    players: PlayerStore
    catalogue: Catalogue
    settings: Settings

    async def leaderboard(self, board: Board, first: int, after: str | None) -> Page[Ranking]:
        """Return a page of a board's players, best first."""
        check_list_size(self.settings, first)
        offset = parse_number_cursor(after) or 0
        while True:
            player_ids = await self.ratings.leaders(board, offset, first + 1)
            listed = await self._check_listed(board, player_ids)
            if len(listed) == len(player_ids):
                break
        rankings = await asyncio.gather(
            *(self._ranking(person, board, rating) for person, rating in listed[:first])
        )
        return Page(rankings, str(offset + first) if len(listed) > first else None)

    async def _check_listed(
        self, board: Board, player_ids: list[str]
    ) -> list[tuple[Person, Rating]]:
        """Return those of the players who belong on the board, and take the others off it."""
        people = await self.players.find_many(player_ids)
        ratings = await self.ratings.read(board.game, player_ids)
        listed = []
        for player_id, person, rating in zip(player_ids, people, ratings, strict=True):
            if person is None:
                # A guest who expired leaves the board when someone next looks at that page.
                await self.ratings.forget(board.game, player_id)
            elif rating:
                listed.append((person, rating.value))
            else:
                # A rating that is being reset goes before its places on the boards do.
                await self.ratings.unlist(board, player_id)
        return listed

    async def of_player(self, player_id: str) -> tuple[Person, list[Ranking]] | None:
        """Return a player and their ranking in each game, or None if there is no such player."""
        person = await self.players.find(player_id)
        if person is None:
            return None
        rankings = []
        for game in (each.key for each in self.catalogue):
            (rating,) = await self.ratings.read(game, [person.id])
            if rating:
                board = Board(game, of_programs=person.is_program)
                rankings.append(await self._ranking(person, board, rating.value))
        return person, rankings

    async def _ranking(self, person: Person, board: Board, rating: Rating) -> Ranking:
        return Ranking(person, board.game, rating, await self.ratings.rank_of(board, rating))

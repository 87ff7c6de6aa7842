"""Leaderboards."""

from typing import Self

import strawberry

from service.actions.results.rankings import MOST_AMONG, Rankings, Selection
from service.api.declare import NEXT_CURSOR, field
from service.api.players.player import PlayerRating
from service.model.players.player import Board

INCLUDE_PROVISIONAL = "If false, only established ratings are listed, and ranked among themselves."
OF_PROGRAMS = "If true, the programs' leaderboard is given in place of the people's."
SEASON = "A season's number, for the ratings that were earned in it alone."
AROUND = "A player to have in the middle of the first page, which is empty if they have no rank."
AMONG = f"Only these players, up to {MOST_AMONG:,}. Each keeps their rank on the whole leaderboard."


@strawberry.type(description="A page of a leaderboard, best first.")
class LeaderboardPage:
    ratings: list[PlayerRating] = field("The players on this page.")
    next_cursor: str | None = field(NEXT_CURSOR)

    @classmethod
    async def find(
        cls, rankings: Rankings, board: Board, selection: Selection, first: int, after: str | None
    ) -> Self:
        page = await rankings.leaderboard(board, selection, first, after)
        return cls(ratings=list(map(PlayerRating.of, page.items)), next_cursor=page.next_cursor)

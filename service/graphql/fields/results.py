"""The root fields for ratings, past games and statistics."""

from typing import Annotated

import strawberry
from strawberry import UNSET

from service.actions.results.rankings import Selection
from service.api.declare import argument, computed, given
from service.api.games.game_types import GameKind
from service.api.players.player import PlayerRecord
from service.api.results.leaderboards import (
    AMONG,
    AROUND,
    INCLUDE_PROVISIONAL,
    OF_PROGRAMS,
    SEASON,
    LeaderboardPage,
)
from service.api.results.past_games import FinishedGamePage, GameStatistics, statistics_of
from service.api.results.seasons import SeasonPage
from service.graphql.arguments import READS, READS_MANY, After, First
from service.graphql.payloads import Info
from service.model.players.player import Board


@strawberry.type
class ResultQueries:
    @computed("The rated players of a game, best first.", metadata=READS_MANY)
    async def leaderboard(
        self,
        info: Info,
        game: Annotated[GameKind, argument("The game.")],
        first: First = 20,
        after: After = UNSET,
        include_provisional: Annotated[bool, argument(INCLUDE_PROVISIONAL)] = True,
        programs: Annotated[bool, argument(OF_PROGRAMS)] = False,
        season: Annotated[int | None, argument(SEASON)] = UNSET,
        around: Annotated[strawberry.ID | None, argument(AROUND)] = UNSET,
        among: Annotated[list[strawberry.ID] | None, argument(AMONG)] = UNSET,
    ) -> LeaderboardPage:
        board = Board(game, not include_provisional, programs, given(season))
        selection = Selection(given(around), given(among))
        rankings = info.context.actions.results.rankings
        return await LeaderboardPage.find(rankings, board, selection, first, given(after))

    @computed("The seasons, the latest first.", metadata=READS)
    async def seasons(self, info: Info, first: First = 20, after: After = UNSET) -> SeasonPage:
        return await SeasonPage.find(info.context.actions.results.seasons, first, given(after))

    @computed("A player's ratings; null if there is no such player.", metadata=READS)
    async def player_record(
        self, info: Info, player_id: Annotated[strawberry.ID, argument("The player's id.")]
    ) -> PlayerRecord | None:
        return await PlayerRecord.find(info.context.actions.results.rankings, player_id)

    @computed(
        "The viewer's finished games whose tables are still kept, the latest ended first.",
        metadata=READS_MANY,
    )
    async def my_finished_games(
        self,
        info: Info,
        game: Annotated[GameKind | None, argument("Only this game.")] = UNSET,
        first: First = 20,
        after: After = UNSET,
    ) -> FinishedGamePage:
        return await FinishedGamePage.find(info.context, given(game), first, given(after))

    @computed("The viewer's totals at each game. They outlive the tables.", metadata=READS_MANY)
    async def my_statistics(self, info: Info) -> list[GameStatistics]:
        return await statistics_of(info.context)

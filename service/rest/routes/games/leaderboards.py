"""Who plays each game best, of all time and by season."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Response

from service.actions.results.rankings import Selection
from service.api.games.game_types import GameKind
from service.api.results.leaderboards import (
    AMONG,
    AROUND,
    INCLUDE_PROVISIONAL,
    OF_PROGRAMS,
    SEASON,
    LeaderboardPage,
)
from service.api.results.seasons import SeasonPage
from service.model.players.player import Board
from service.rest.exchange import Client
from service.rest.inputs import InputReader
from service.rest.operations import reading
from service.rest.parameters import After, First
from service.rest.schemas import json_type

LEADERBOARD = json_type(LeaderboardPage)
SEASONS = json_type(SeasonPage)


def router_for(inputs: InputReader) -> APIRouter:
    router = APIRouter(prefix="/v1", tags=["Catalogue"])

    @router.get("/games/{game}/leaderboard", **reading(LEADERBOARD.schema, 404))
    async def leaderboard(
        client: Client,
        game: Annotated[Any, inputs.reads(GameKind), Path(description="The game's `kind`.")],
        first: First = 20,
        after: After = None,
        include_provisional: Annotated[
            bool, Query(alias="includeProvisional", description=INCLUDE_PROVISIONAL)
        ] = True,
        programs: Annotated[bool, Query(description=OF_PROGRAMS)] = False,
        season: Annotated[int | None, Query(description=SEASON)] = None,
        around: Annotated[str | None, Query(description=AROUND)] = None,
        among: Annotated[
            list[str] | None, Query(description=f"{AMONG} Repeat it for each.")
        ] = None,
    ) -> Response:
        """The rated players of a game, best first."""
        board = Board(game, not include_provisional, programs, season)
        rankings = client.actions.results.rankings
        page = await LeaderboardPage.find(rankings, board, Selection(around, among), first, after)
        return client.reply(LEADERBOARD, page)

    @router.get("/seasons", **reading(SEASONS.schema))
    async def seasons(client: Client, first: First = 20, after: After = None) -> Response:
        """The seasons, the latest first."""
        page = await SeasonPage.find(client.actions.results.seasons, first, after)
        return client.reply(SEASONS, page)

    return router

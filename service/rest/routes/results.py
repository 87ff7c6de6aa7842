"""A player's finished games and statistics."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from service.api.games.game_types import GameKind
from service.api.results.past_games import FinishedGamePage, GameStatistics, statistics_of
from service.rest.exchange import Client
from service.rest.inputs import InputReader
from service.rest.operations import reading
from service.rest.parameters import After, First
from service.rest.schemas import json_type

FINISHED_GAMES = json_type(FinishedGamePage)
STATISTICS = json_type(list[GameStatistics])


def router_for(inputs: InputReader) -> APIRouter:
    router = APIRouter(prefix="/v1/me", tags=["Players"])

    @router.get("/finished-games", **reading(FINISHED_GAMES.schema, token=True))
    async def my_finished_games(
        client: Client,
        game: Annotated[Any, inputs.reads(GameKind), Query(description="Only this game.")] = None,
        first: First = 20,
        after: After = None,
    ) -> Response:
        """The viewer's finished games whose tables are still kept, the latest ended first."""
        page = await FinishedGamePage.find(client, game, first, after)
        return await client.reply_in_pieces(FINISHED_GAMES, page, "games")

    @router.get("/statistics", **reading(STATISTICS.schema, token=True))
    async def my_statistics(client: Client) -> Response:
        """The viewer's totals at each game. They outlive the tables."""
        return client.reply(STATISTICS, await statistics_of(client))

    return router

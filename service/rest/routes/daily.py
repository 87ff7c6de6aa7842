"""The daily deal."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Response

from service.api.daily.deal import (
    OF_PROGRAMS,
    WHICH_DAY,
    DailyDeal,
    DailyStandingPage,
    DailyTryPage,
)
from service.api.games.game_types import GameKind
from service.rest.exchange import Client
from service.rest.inputs import InputReader
from service.rest.operations import changing, reading
from service.rest.parameters import After, First
from service.rest.schemas import json_type
from service.rest.tables import TABLE, table_reply

DEAL = json_type(DailyDeal)
STANDINGS = json_type(DailyStandingPage)
TRIES = json_type(DailyTryPage)

_KIND = Path(description="The game's `kind`.")
_Day = Annotated[str | None, Query(description=WHICH_DAY)]


def router_for(inputs: InputReader) -> APIRouter:
    router = APIRouter(prefix="/v1/games/{game}", tags=["The daily deal"])
    reads_kind = inputs.reads(GameKind)

    @router.post("/daily", **changing(TABLE, 404, 409))
    async def start_daily(client: Client, game: Annotated[Any, reads_kind, _KIND]) -> Response:
        """Opens the viewer's one try at today's deal of a game, or gives its table again."""
        return await table_reply(client, client.actions.daily.starting.start(client, game))

    @router.get("/daily", **reading(DEAL.schema, 404))
    async def daily_deal(
        client: Client, game: Annotated[Any, reads_kind, _KIND], day: _Day = None
    ) -> Response:
        """A game's deal for a day, with the viewer's try and streak."""
        return client.reply(DEAL, await DailyDeal.find(client, game, day))

    @router.get("/daily/standings", **reading(STANDINGS.schema, 404))
    async def daily_standings(
        client: Client,
        game: Annotated[Any, reads_kind, _KIND],
        day: _Day = None,
        programs: Annotated[bool, Query(description=OF_PROGRAMS)] = False,
        first: First = 20,
        after: After = None,
    ) -> Response:
        """The ranked tries at a daily deal, best first."""
        page = await DailyStandingPage.find(client, game, day, programs, first, after)
        return client.reply(STANDINGS, page)

    @router.get("/daily/my-tries", **reading(TRIES.schema, 404, token=True))
    async def my_daily_tries(
        client: Client,
        game: Annotated[Any, reads_kind, _KIND],
        first: First = 20,
        after: After = None,
    ) -> Response:
        """The viewer's tries at a game's daily deals, the latest first."""
        return client.reply(TRIES, await DailyTryPage.find(client, game, first, after))

    return router

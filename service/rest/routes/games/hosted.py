"""The hosted games, with their rules and options."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Response

from service.api.games.game_api import GameOption
from service.api.games.game_types import GameKind
from service.api.games.listings import Game, all_games
from service.rest.exchange import Client, RestCaller
from service.rest.inputs import InputReader
from service.rest.operations import reading
from service.rest.schemas import json_type

MARKDOWN = "text/markdown"
GAMES = json_type(list[Game])
OPTIONS = json_type(list[GameOption])

_KIND = Path(description="The game's `kind`.")


def router_for(inputs: InputReader) -> APIRouter:
    router = APIRouter(prefix="/v1", tags=["Catalogue"])
    reads_kind = inputs.reads(GameKind)

    @router.get("/games", **reading(GAMES.schema))
    async def games(client: Client) -> Response:
        """The games that the service hosts."""
        return client.reply(GAMES, all_games(client.actions.catalogue, client.translator))

    @router.get("/games/{game}/rules", **reading({"type": "string"}, 404, media_type=MARKDOWN))
    async def game_rules(client: Client, game: Annotated[Any, reads_kind, _KIND]) -> Response:
        """A game's rules, in the viewer's language."""
        return client.send(_game(client, game).rules().encode(), MARKDOWN)

    @router.get("/games/{game}/options", **reading(OPTIONS.schema, 404))
    async def game_options(client: Client, game: Annotated[Any, reads_kind, _KIND]) -> Response:
        """The options that a game's tables may be made with, described for a form."""
        return client.reply(OPTIONS, _game(client, game).options())

    return router


def _game(client: RestCaller, key: str) -> Game:
    return Game.of(client.actions.catalogue[key], client.translator)

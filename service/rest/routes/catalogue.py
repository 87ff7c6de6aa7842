"""What the service offers, and who plays it best."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Response

from service.api.catalogue import BotProfile, EmotePhrase, Game, all_bots, all_emotes, all_games
from service.api.enums import GameKind
from service.api.game_api import GameOption
from service.api.players import LeaderboardPage
from service.i18n import translators
from service.rest.exchange import Client
from service.rest.inputs import reads
from service.rest.operations import reading
from service.rest.outputs import SHAPES
from service.rest.parameters import After, First

router = APIRouter(prefix="/v1", tags=["Catalogue"])

Kind = Annotated[Any, reads(GameKind), Path(description="The game's `kind`.")]

MARKDOWN = "text/markdown"
GAMES = SHAPES.of(list[Game])
OPTIONS = SHAPES.of(list[GameOption])
BOTS = SHAPES.of(list[BotProfile])
EMOTES = SHAPES.of(list[EmotePhrase])
LANGUAGES = SHAPES.of(list[str])
LEADERBOARD = SHAPES.of(LeaderboardPage)


@router.get("/games", **reading(GAMES.schema))
async def games(client: Client) -> Response:
    """The games that the service hosts."""
    return client.reply(GAMES, all_games(client.translator))


@router.get("/games/{game}/rules", **reading({"type": "string"}, 404, media_type=MARKDOWN))
async def game_rules(client: Client, game: Kind) -> Response:
    """A game's rules, in the viewer's language."""
    return client.send(Game.of(game.value, client.translator).rules().encode(), MARKDOWN)


@router.get("/games/{game}/options", **reading(OPTIONS.schema, 404))
async def game_options(client: Client, game: Kind) -> Response:
    """The options that a game's tables may be made with, described for a form."""
    return client.reply(OPTIONS, Game.of(game.value, client.translator).options())


@router.get("/games/{game}/leaderboard", **reading(LEADERBOARD.schema, 404))
async def leaderboard(
    client: Client, game: Kind, first: First = 20, after: After = None
) -> Response:
    """The rated players of a game, best first."""
    return client.reply(LEADERBOARD, await LeaderboardPage.find(client.service, game, first, after))


@router.get("/bots", **reading(BOTS.schema))
async def bots(client: Client) -> Response:
    """The levels of bot, weakest first."""
    return client.reply(BOTS, all_bots(client.translator))


@router.get("/emotes", **reading(EMOTES.schema))
async def emotes(client: Client) -> Response:
    """All that a player can say at a table."""
    return client.reply(EMOTES, all_emotes(client.translator))


@router.get("/languages", **reading(LANGUAGES.schema))
async def languages(client: Client) -> Response:
    """The language tags that Accept-Language may ask for."""
    return client.reply(LANGUAGES, [each.language for each in translators().values()])

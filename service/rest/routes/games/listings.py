"""The bots, emotes and languages that the service offers."""

from fastapi import APIRouter, Response

from service.api.games.listings import BotProfile, EmotePhrase, all_bots, all_emotes
from service.api.seating.pauses import Pause, all_pauses
from service.i18n import translators
from service.rest.exchange import Client
from service.rest.operations import reading
from service.rest.schemas import json_type

router = APIRouter(prefix="/v1", tags=["Catalogue"])

BOTS = json_type(list[BotProfile])
EMOTES = json_type(list[EmotePhrase])
PAUSES = json_type(list[Pause])
LANGUAGES = json_type(list[str])


@router.get("/bots", **reading(BOTS.schema))
async def bots(client: Client) -> Response:
    """The levels of bot, weakest first."""
    return client.reply(BOTS, all_bots(client.actions.catalogue, client.translator))


@router.get("/emotes", **reading(EMOTES.schema))
async def emotes(client: Client) -> Response:
    """All that a player can say at a table."""
    return client.reply(EMOTES, all_emotes(client.translator))


@router.get("/languages", **reading(LANGUAGES.schema))
async def languages(client: Client) -> Response:
    """The language tags that Accept-Language may ask for."""
    return client.reply(LANGUAGES, [each.language for each in translators().values()])


@router.get("/pauses", **reading(PAUSES.schema))
async def pauses(client: Client) -> Response:
    """The operator's stops on new tables, at most one for each game and one for all."""
    in_force = await all_pauses(client.actions.seating.opening.pauses, client.translator)
    return client.reply(PAUSES, in_force)

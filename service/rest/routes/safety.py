"""Names, blocks, reports and recent opponents."""

from typing import Annotated

from fastapi import APIRouter, Body, Response

from service.api.safety import BlockedPlayerPage, NameChoices, RecentOpponentPage, ReportPlayerInput
from service.rest.exchange import Client, no_content
from service.rest.inputs import reads
from service.rest.operations import changing, reading
from service.rest.parameters import After, First, PlayerId
from service.rest.schemas import json_type

router = APIRouter(prefix="/v1", tags=["Players"])

NAME_CHOICES = json_type(NameChoices)
BLOCKED = json_type(BlockedPlayerPage)
OPPONENTS = json_type(RecentOpponentPage)


@router.get("/name-choices", **reading(NAME_CHOICES.schema))
async def name_choices(client: Client) -> Response:
    """Who chooses names here, and some to choose from."""
    return client.reply(NAME_CHOICES, NameChoices.of(client))


@router.get("/me/opponents", **reading(OPPONENTS.schema, token=True))
async def recent_opponents(client: Client, first: First = 20, after: After = None) -> Response:
    """Those whom the viewer has lately played."""
    return client.reply(OPPONENTS, await RecentOpponentPage.find(client, first, after))


@router.get("/me/blocks", **reading(BLOCKED.schema, token=True))
async def blocked_players(client: Client, first: First = 20, after: After = None) -> Response:
    """Those whom the viewer has blocked."""
    return client.reply(BLOCKED, await BlockedPlayerPage.find(client, first, after))


@router.put("/me/blocks/{playerId}", **changing(None, 404, 409))
async def block_player(client: Client, player_id: PlayerId) -> Response:
    """From now on the two are not matched, and get no invitations, rematches or emotes from each
    other. The other player is not told.
    """
    await client.actions.safety.contacts.block(client, player_id)
    return no_content()


@router.delete("/me/blocks/{playerId}", **changing(None, 404))
async def unblock_player(client: Client, player_id: PlayerId) -> Response:
    """Lifts the viewer's block, if there is one."""
    await client.actions.safety.contacts.unblock(client, player_id)
    return no_content()


@router.post("/reports", **changing(None, 404))
async def report_player(
    client: Client, report: Annotated[ReportPlayerInput, reads(ReportPlayerInput), Body()]
) -> Response:
    """Tells the operator about a player, who is not told. It does not block them."""
    await report.carry_out(client)
    return no_content()

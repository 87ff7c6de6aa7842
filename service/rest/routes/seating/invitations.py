"""Inviting players to a table, and taking them out."""

from typing import Annotated

from fastapi import APIRouter, Body, Response

from service.api.seating.inputs import InvitePlayersInput
from service.rest.exchange import Client, no_content
from service.rest.inputs import reads
from service.rest.operations import changing
from service.rest.parameters import PlayerId, RequestId, TableId
from service.rest.tables import TABLE, table_reply

router = APIRouter(prefix="/v1/tables/{tableId}", tags=["Finding a game"])


@router.post("/invitations", **changing(TABLE, 403, 404, 409))
async def invite_players(
    client: Client,
    table_id: TableId,
    invited: Annotated[InvitePlayersInput, reads(InvitePlayersInput), Body()],
    request_id: RequestId = None,
) -> Response:
    """The host keeps a seat for each of these players, who accept by joining the table."""
    action = client.actions.seating.inviting.invite_players(
        client, table_id, invited.player_ids, request_id
    )
    return await table_reply(client, action)


@router.post("/decline-invitation", **changing(None, 404))
async def decline_invitation(client: Client, table_id: TableId) -> Response:
    """Frees the seat that is kept for the viewer. It does nothing once they have taken it."""
    await client.actions.seating.inviting.decline_invitation(client, table_id)
    return no_content()


@router.delete("/players/{playerId}", **changing(TABLE, 403, 404, 409))
async def remove_player(
    client: Client, table_id: TableId, player_id: PlayerId, request_id: RequestId = None
) -> Response:
    """Before the start, the host frees a person's seat, taken or kept, and keeps them out."""
    return await table_reply(
        client,
        client.actions.seating.hosting.remove_player(client, table_id, player_id, request_id),
    )

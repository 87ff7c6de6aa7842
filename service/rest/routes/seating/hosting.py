"""Joining a table, hosting one, and playing again."""

from typing import Annotated

from fastapi import APIRouter, Body, Path, Response
from strawberry import ID

from service.api.declare import given
from service.api.play.lookups import Invitation
from service.api.seating.inputs import AddBotInput, ChooseSeatInput, WantedSeatInput
from service.model.errors import UserErrorCode, refused
from service.rest.exchange import Client
from service.rest.inputs import reads
from service.rest.operations import changing, reading
from service.rest.parameters import RequestId, TableId
from service.rest.schemas import json_type
from service.rest.tables import TABLE, table_reply

router = APIRouter(prefix="/v1", tags=["Finding a game"])

INVITATION = json_type(Invitation)

InviteCode = Annotated[str, Path(alias="inviteCode", description="In any letter case.")]
WantedSeat = Annotated[WantedSeatInput | None, reads(WantedSeatInput | None), Body()]


@router.get("/invitations/{inviteCode}", **reading(INVITATION.schema, 404))
async def invitation(client: Client, invite_code: InviteCode) -> Response:
    """Where an invite code leads."""
    found = await Invitation.find(client, invite_code)
    if found is None:
        raise refused(UserErrorCode.NOT_FOUND, "no_such_invitation", field="inviteCode")
    return client.reply(INVITATION, found)


@router.post("/invitations/{inviteCode}/join", **changing(TABLE, 403, 404, 409))
async def accept_invitation(
    client: Client, invite_code: InviteCode, wanted: WantedSeat = None, request_id: RequestId = None
) -> Response:
    """Takes a seat at the table that the code leads to, also a private one."""
    seat = given(wanted.seat) if wanted else None
    action = client.actions.seating.joining.join_table(client, None, invite_code, request_id, seat)
    return await table_reply(client, action)


@router.post("/tables/{tableId}/join", **changing(TABLE, 403, 404, 409))
async def join_table(
    client: Client, table_id: TableId, wanted: WantedSeat = None, request_id: RequestId = None
) -> Response:
    """Takes the seat that is kept for the viewer, or else a free one, by `seatOrder`."""
    seat = given(wanted.seat) if wanted else None
    action = client.actions.seating.joining.join_table(client, table_id, None, request_id, seat)
    return await table_reply(client, action)


@router.post("/tables/{tableId}/choose-seat", **changing(TABLE, 403, 404, 409))
async def choose_seat(
    client: Client,
    table_id: TableId,
    wanted: Annotated[ChooseSeatInput, reads(ChooseSeatInput), Body()],
    request_id: RequestId = None,
) -> Response:
    """Moves the viewer to another seat before the start."""
    action = client.actions.seating.joining.choose_seat(client, table_id, wanted.seat, request_id)
    return await table_reply(client, action)


@router.post("/tables/{tableId}/start", **changing(TABLE, 403, 404, 409))
async def start_table(client: Client, table_id: TableId) -> Response:
    """The host starts now; bots fill the empty seats."""
    return await table_reply(client, client.actions.seating.hosting.start_table(client, table_id))


@router.post("/tables/{tableId}/cancel", **changing(TABLE, 403, 404, 409))
async def cancel_table(client: Client, table_id: TableId) -> Response:
    """The host abandons a table that has not started."""
    return await table_reply(client, client.actions.seating.hosting.cancel_table(client, table_id))


@router.post("/tables/{tableId}/bots", **changing(TABLE, 403, 404, 409))
async def add_bot(
    client: Client,
    table_id: TableId,
    bot: Annotated[AddBotInput | None, reads(AddBotInput | None), Body()] = None,
    request_id: RequestId = None,
) -> Response:
    """The host seats a bot. If that fills the table, it starts."""
    bot = bot or AddBotInput(table_id=ID(table_id))
    action = client.actions.seating.hosting.add_bot(
        client,
        table_id,
        given(bot.level),
        request_id,
        strength=given(bot.strength),
        match_me=bot.match_me,
    )
    return await table_reply(client, action)


@router.delete("/tables/{tableId}/bots/{seat}", **changing(TABLE, 403, 404, 409))
async def remove_bot(
    client: Client,
    table_id: TableId,
    seat: Annotated[int, Path(description="The index of the bot's seat.")],
    request_id: RequestId = None,
) -> Response:
    """The host frees a bot's seat before the start."""
    return await table_reply(
        client, client.actions.seating.hosting.remove_bot(client, table_id, seat, request_id)
    )


@router.post("/tables/{tableId}/rematch", **changing(TABLE, 403, 404, 409))
async def rematch(client: Client, table_id: TableId) -> Response:
    """Gives the one new table for a finished game's players. It starts when all have asked."""
    return await table_reply(client, client.actions.seating.rematches.rematch(client, table_id))


@router.post("/tables/{tableId}/decline-rematch", **changing(TABLE, 403, 404, 409))
async def decline_rematch(client: Client, table_id: TableId) -> Response:
    """Frees the seat that a finished game's rematch keeps for the viewer, if it still keeps one."""
    return await table_reply(
        client, client.actions.seating.rematches.decline_rematch(client, table_id)
    )

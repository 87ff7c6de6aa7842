"""What a player does at a table."""

from typing import Annotated

from fastapi import APIRouter, Body, Query, Response

from service.api.play.inputs import ONLY_IF_WAITING, PlayMoveInput, SendEmoteInput
from service.api.play.lookups import Hint, LegalMovePage
from service.rest.exchange import Client, no_content
from service.rest.inputs import reads
from service.rest.operations import changing, reading
from service.rest.parameters import After, First, RequestId, TableId
from service.rest.schemas import json_type
from service.rest.tables import TABLE, table_reply

router = APIRouter(prefix="/v1/tables/{tableId}", tags=["Playing"])

LEGAL_MOVES = json_type(LegalMovePage)
HINT = json_type(Hint)

_MOVE_NUMBER = Query(alias="moveNumber", description="The table's moveCount + 1.")


@router.get("", **reading(TABLE.schema, 404))
async def table(client: Client, table_id: TableId) -> Response:
    """The table, as the viewer may see it. Watching needs no token."""
    return await table_reply(client, client.actions.play.reader.load_visible(client, table_id))


@router.get("/legal-moves", **reading(LEGAL_MOVES.schema, 404, 409))
async def legal_moves(
    client: Client,
    table_id: TableId,
    move_number: Annotated[int, _MOVE_NUMBER],
    prefix: Annotated[str | None, Query(description="Only this branch's moves.")] = None,
    first: First = 100,
    after: After = None,
) -> Response:
    """The viewer's legal moves, a part at a time; none unless the viewer must decide."""
    page = await LegalMovePage.find(client, table_id, move_number, prefix, first, after)
    return client.reply(LEGAL_MOVES, page)


@router.post("/moves", **changing(TABLE, 404, 409))
async def play_move(
    client: Client, table_id: TableId, move: Annotated[PlayMoveInput, reads(PlayMoveInput), Body()]
) -> Response:
    """Plays a move. Its number makes a retry safe."""
    action = client.actions.play.playing.play_move(client, table_id, move.move, move.move_number)
    return await table_reply(client, action)


@router.get("/hint", **reading(HINT.schema, 403, 404, 409, token=True))
async def hint(
    client: Client,
    table_id: TableId,
    move_number: Annotated[int | None, _MOVE_NUMBER] = None,
    first: Annotated[int, Query(description="The most moves to suggest, up to 10.")] = 3,
) -> Response:
    """The best few moves for the seat to act. Off at rated tables."""
    return client.reply(HINT, await Hint.find(client, table_id, move_number, first))


@router.post("/emotes", **changing(TABLE, 403, 404, 409))
async def send_emote(
    client: Client,
    table_id: TableId,
    said: Annotated[SendEmoteInput, reads(SendEmoteInput), Body()],
    request_id: RequestId = None,
) -> Response:
    """Says a set phrase. It never makes anyone's move stale."""
    return await table_reply(
        client, client.actions.play.playing.send_emote(client, table_id, said.emote, request_id)
    )


@router.post("/pause", **changing(TABLE, 403, 404, 409))
async def pause_game(client: Client, table_id: TableId, request_id: RequestId = None) -> Response:
    """Asks to pause an unrated game, or agrees. It pauses once all its people have."""
    pausing = client.actions.play.pausing
    return await table_reply(client, pausing.pause_game(client, table_id, request_id))


@router.post("/resume", **changing(TABLE, 403, 404, 409))
async def resume_game(client: Client, table_id: TableId, request_id: RequestId = None) -> Response:
    """Ends a pause, or turns down or withdraws a request for one."""
    pausing = client.actions.play.pausing
    return await table_reply(client, pausing.resume_game(client, table_id, request_id))


@router.post("/reclaim", **changing(TABLE, 403, 404, 409))
async def reclaim_seat(client: Client, table_id: TableId, request_id: RequestId = None) -> Response:
    """Takes back a seat that went to a bot because the clock ran out."""
    return await table_reply(
        client, client.actions.play.playing.reclaim_seat(client, table_id, request_id)
    )


@router.post("/resign", **changing(TABLE, 403, 404, 409))
async def resign(client: Client, table_id: TableId) -> Response:
    """Ends a solo or two-seat game. Elsewhere a bot plays on and the viewer ranks last."""
    return await table_reply(client, client.actions.play.playing.resign(client, table_id))


@router.post("/leave", **changing(None, 403, 404, 409))
async def leave_table(
    client: Client,
    table_id: TableId,
    request_id: RequestId = None,
    only_if_waiting: Annotated[
        bool, Query(alias="onlyIfWaiting", description=ONLY_IF_WAITING)
    ] = False,
) -> Response:
    """Frees the viewer's seat or, during a game, hands it to a bot for good.

    At a rated two-seat game it resigns.
    """
    await client.actions.play.playing.leave_table(
        client, table_id, request_id, only_if_waiting=only_if_waiting
    )
    return no_content()


@router.post("/abort", **changing(TABLE, 403, 404, 409))
async def abort_game(client: Client, table_id: TableId) -> Response:
    """Ends the game with no result and no change in rating, while `canAbort` is true."""
    return await table_reply(client, client.actions.play.aborting.abort_game(client, table_id))

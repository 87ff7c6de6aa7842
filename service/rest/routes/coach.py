"""The review of a finished game, and trying again from one of its moves."""

from typing import Annotated

from fastapi import APIRouter, Body, Query, Response

from service.api.coach.practice import PracticeFromInput
from service.api.coach.review import RETRY_SECONDS, GameReview
from service.api.declare import given
from service.rest.exchange import Client, not_ready
from service.rest.inputs import reads
from service.rest.operations import changing, reading
from service.rest.parameters import After, First, RequestId, TableId
from service.rest.schemas import json_type
from service.rest.tables import TABLE, table_reply

router = APIRouter(prefix="/v1/tables/{tableId}", tags=["Reviewing"])

REVIEW = json_type(GameReview)


@router.get("/review", **reading(REVIEW.schema, 403, 404, 409, token=True, may_wait=True))
async def game_review(
    client: Client,
    table_id: TableId,
    seat: Annotated[int | None, Query(description="The viewer's own if left out.")] = None,
    first: First = 100,
    after: After = None,
) -> Response:
    """A seat's decisions in a finished game, graded. The first request starts the work."""
    review = await GameReview.find(client, table_id, seat, first, after)
    return client.reply(REVIEW, review) if review else not_ready(RETRY_SECONDS)


@router.post("/practice", **changing(TABLE, 403, 404, 409, status=201))
async def practice_from(
    client: Client,
    table_id: TableId,
    wanted: Annotated[PracticeFromInput, reads(PracticeFromInput), Body()],
    request_id: RequestId = None,
) -> Response:
    """Opens a private table against bots that goes on from a move of a finished game.

    In a running game whose only person is the viewer it is a take-back, which resigns that game.
    """
    action = client.actions.coach.practising.practice_from(
        client, table_id, wanted.after_move, given(wanted.seat), given(wanted.strength), request_id
    )
    return await table_reply(client, action, is_new=True)

"""Stopping new tables, and allowing them again."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Response

from service.api.declare import given
from service.api.games.game_types import GameKind
from service.api.operator.pauses import PauseInput
from service.api.seating.pauses import Pause, all_pauses
from service.rest.inputs import InputReader
from service.rest.operator.access import Operator, OperatorCaller
from service.rest.operator.describing import changing, json_type

PAUSES = json_type(list[Pause])


def router_for(inputs: InputReader) -> APIRouter:
    router = APIRouter()

    @router.post("/pauses", **changing(PAUSES))
    async def operator_pause(
        operator: Operator, wanted: Annotated[PauseInput, inputs.reads(PauseInput), Body()]
    ) -> Response:
        """Stops new tables, while those that exist go on. Gives the pauses now in force."""
        translations = {each.language: each.reason for each in wanted.translations or ()}
        await operator.may.pausing.pause(
            operator.key_id, given(wanted.game), given(wanted.reason), translations
        )
        return await _pauses_reply(operator)

    @router.delete("/pauses", **changing(PAUSES))
    async def operator_resume(
        operator: Operator,
        game: Annotated[
            Any, inputs.reads(GameKind), Query(description="Left out, the pause of every game.")
        ] = None,
    ) -> Response:
        """Lifts one pause, and gives those still in force."""
        await operator.may.pausing.resume(operator.key_id, game)
        return await _pauses_reply(operator)

    return router


async def _pauses_reply(operator: OperatorCaller) -> Response:
    pauses = await all_pauses(operator.may.pausing.pauses, operator.translator)
    return operator.reply(PAUSES, pauses)

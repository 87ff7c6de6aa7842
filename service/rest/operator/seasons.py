"""Starting seasons."""

from typing import Annotated

from fastapi import APIRouter, Body, Path, Response

from service.api.declare import given
from service.api.results.seasons import Season, SeasonInput
from service.rest.inputs import InputReader
from service.rest.operator.access import Operator
from service.rest.operator.describing import changing, json_type

SEASON = json_type(Season)


def router_for(inputs: InputReader) -> APIRouter:
    router = APIRouter()

    @router.put("/seasons/{number}", **changing(SEASON))
    async def operator_start_season(
        operator: Operator,
        number: Annotated[int, Path(description="One more than the latest season's, or 1.")],
        season: Annotated[SeasonInput | None, inputs.reads(SeasonInput | None), Body()] = None,
    ) -> Response:
        """Starts a season, which ends the last. For one that has started, it only sets the name."""
        name = given(season.name) if season else None
        started = await operator.may.seasons.start(operator.key_id, number, name)
        return operator.reply(SEASON, Season.of(started))

    return router

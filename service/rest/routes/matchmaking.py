"""Quick match."""

from typing import Annotated

from fastapi import APIRouter, Body, Response

from service.api.seating.setup import QuickMatchInput, with_game_options
from service.model.catalogue import Catalogue
from service.rest.exchange import Client
from service.rest.inputs import InputReader
from service.rest.operations import changing
from service.rest.parameters import RequestId
from service.rest.tables import TABLE, table_reply


def router_for(inputs: InputReader, catalogue: Catalogue) -> APIRouter:
    router = APIRouter(prefix="/v1", tags=["Finding a game"])
    reads_wish = inputs.reads(with_game_options(QuickMatchInput, catalogue))

    @router.post("/quick-match", **changing(TABLE, 404, 409))
    async def quick_match(
        client: Client,
        wanted: Annotated[QuickMatchInput, reads_wish, Body()],
        request_id: RequestId = None,
    ) -> Response:
        """Seats the viewer at a waiting public table, or opens one that bots will fill."""
        wanted.request_id = request_id
        return await table_reply(client, wanted.carry_out(client))

    return router

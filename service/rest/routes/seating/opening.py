"""Opening a table."""

from typing import Annotated

from fastapi import APIRouter, Body, Response

from service.api.seating.setup import CreateTableInput, with_game_options
from service.model.catalogue import Catalogue
from service.rest.exchange import Client
from service.rest.inputs import InputReader
from service.rest.operations import changing
from service.rest.parameters import RequestId
from service.rest.tables import TABLE, table_reply


def router_for(inputs: InputReader, catalogue: Catalogue) -> APIRouter:
    router = APIRouter(prefix="/v1", tags=["Finding a game"])
    reads_setup = inputs.reads(with_game_options(CreateTableInput, catalogue))

    @router.post("/tables", **changing(TABLE, 404, 409, status=201))
    async def create_table(
        client: Client,
        setup: Annotated[CreateTableInput, reads_setup, Body()],
        request_id: RequestId = None,
    ) -> Response:
        """Opens a table, with the viewer as its host in the first seat."""
        setup.request_id = request_id
        return await table_reply(client, setup.carry_out(client), is_new=True)

    return router

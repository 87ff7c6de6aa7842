"""Pairing players, and supporting any table."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Response

from service.actions.operator.table_lists import TableFilter
from service.api.declare import given
from service.api.enums import Status
from service.api.games.game_types import GameKind
from service.api.operator.tables import (
    OperatorTable,
    OperatorTablePage,
    PairPlayersInput,
    RetriedWork,
)
from service.api.play.table import events_after
from service.api.play.table_view import TableView
from service.api.seating.setup import with_game_options
from service.model.catalogue import Catalogue
from service.model.tables.table import Snapshot
from service.rest.exchange import JSON
from service.rest.inputs import InputReader
from service.rest.operator.access import PREFIX, Operator, OperatorCaller
from service.rest.operator.describing import changing, json_type, reading
from service.rest.parameters import After, First, RequestId, TableId
from service.rest.routes.play.history import EVENT_PAGE, EventPage
from service.rest.schemas import reference
from service.tables.play.records import GameRecord, format_record
from service.tables.refusals import require_unsealed

TABLE = json_type(OperatorTable)
TABLE_PAGE = json_type(OperatorTablePage)
RETRIED_WORK = json_type(RetriedWork)


def router_for(inputs: InputReader, catalogue: Catalogue) -> APIRouter:
    router = APIRouter()
    reads_pairing = inputs.reads(with_game_options(PairPlayersInput, catalogue))

    @router.post("/tables", **changing(TABLE, 403, 404, 409, status=201))
    async def operator_pair_players(
        operator: Operator,
        pairing: Annotated[PairPlayersInput, reads_pairing, Body()],
        request_id: RequestId = None,
    ) -> Response:
        """Opens a table with the named players seated. It starts at once if that fills it."""
        snapshot = await operator.may.pairing.pair(
            operator.key_id,
            pairing.game,
            pairing.setup(),
            pairing.players,
            options_by_game=pairing.options_by_game(catalogue),
            seed=given(pairing.seed),
            moves=pairing.moves or (),
            metadata=given(pairing.metadata),
            is_binding=pairing.binding,
            request_id=request_id,
        )
        location = f"{PREFIX}/tables/{snapshot.table.id}"
        return operator.reply(TABLE, await _inspected(operator, snapshot), location)

    @router.get("/tables", **reading(TABLE_PAGE.schema))
    async def operator_tables(
        operator: Operator,
        status: Annotated[
            list[Any] | None,
            inputs.reads(list[Status]),
            Query(description="Only with this status. Repeat it to allow several."),
        ] = None,
        game: Annotated[Any, inputs.reads(GameKind), Query(description="Only this game.")] = None,
        player_id: Annotated[
            str | None, Query(alias="playerId", description="Only those that show this player.")
        ] = None,
        parked: Annotated[bool, Query(description="Only those with parked work.")] = False,
        first: First = 20,
        after: After = None,
    ) -> Response:
        """All tables, private ones too, newest first."""
        wanted = TableFilter(frozenset(status or Status), game, player_id, parked)
        page = await operator.may.table_lists.browse(wanted, first, after)
        tables = await asyncio.gather(*(_inspected(operator, each) for each in page.items))
        return operator.reply(
            TABLE_PAGE, OperatorTablePage(tables=tables, next_cursor=page.next_cursor)
        )

    @router.get("/tables/{tableId}", **reading(TABLE.schema, 404))
    async def operator_table(operator: Operator, table_id: TableId) -> Response:
        """Any table as a spectator would see it, with its due work."""
        snapshot = await operator.may.support.load(table_id)
        return operator.reply(TABLE, await _inspected(operator, snapshot))

    @router.get("/tables/{tableId}/events", **reading(EVENT_PAGE.schema, 403, 404))
    async def operator_table_events(
        operator: Operator,
        table_id: TableId,
        after_version: Annotated[
            int, Query(alias="afterVersion", description="Start after this version.")
        ] = 0,
        first: First = 100,
    ) -> Response:
        """Any table's log, as a spectator would see it."""
        view = TableView(operator.spectator, await operator.may.support.load(table_id))
        require_unsealed(view.table)
        events = await events_after(view, after_version, first)
        page = EventPage(events=events, table_version=view.table.version)
        return operator.reply(EVENT_PAGE, page)

    @router.get("/tables/{tableId}/record", **reading(reference(GameRecord.__name__), 404, 409))
    async def operator_table_record(operator: Operator, table_id: TableId) -> Response:
        """Any game's record. Until it is finished, the seed and secret choices are left out."""
        record = await operator.may.support.export_record(table_id)
        return operator.send(format_record(record).encode(), JSON)

    @router.get("/tables/{tableId}/fault", **reading(reference(GameRecord.__name__), 403, 404, 409))
    async def operator_table_fault(operator: Operator, table_id: TableId) -> Response:
        """The record of a table whose rules throw, with its seed and secrets. It is audited."""
        record = await operator.may.support.export_fault(operator.key_id, table_id)
        return operator.send(format_record(record).encode(), JSON)

    ending = changing(TABLE, 404, 409)
    ending["openapi_extra"]["responses"]["204"] = {
        "description": "It is ended, but cannot be shown without its rules."
    }

    @router.post("/tables/{tableId}/end", **ending)
    async def operator_end_table(operator: Operator, table_id: TableId) -> Response:
        """Abandons a waiting or running table. It has no result and changes no rating."""
        snapshot = await operator.may.support.end_table(operator.key_id, table_id)
        if snapshot is None:
            return Response(status_code=204)
        return operator.reply(TABLE, await _inspected(operator, snapshot))

    @router.post("/tables/{tableId}/retry", **changing(TABLE, 404))
    async def operator_retry_work(operator: Operator, table_id: TableId) -> Response:
        """Makes a table's failing and parked work due now. Clocks keep their times."""
        snapshot = await operator.may.support.retry_work(operator.key_id, table_id)
        return operator.reply(TABLE, await _inspected(operator, snapshot))

    @router.post("/retry-parked", **changing(RETRIED_WORK))
    async def operator_retry_parked(operator: Operator) -> Response:
        """Makes all parked work due now, and resumes webhooks that a 410 stopped."""
        count = await operator.may.support.retry_parked(operator.key_id)
        return operator.reply(RETRIED_WORK, RetriedWork(count=count))

    return router


async def _inspected(operator: OperatorCaller, snapshot: Snapshot) -> OperatorTable:
    inspection = await operator.may.support.inspect(snapshot)
    return OperatorTable.inspected(operator.spectator, inspection)

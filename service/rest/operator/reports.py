"""Players' reports of each other."""

from typing import Annotated

from fastapi import APIRouter, Body, Path, Query, Response

from service.api.declare import given
from service.api.operator.players import CloseReportInput, OperatorReport, OperatorReportPage
from service.rest.inputs import InputReader
from service.rest.operator.access import Operator
from service.rest.operator.describing import changing, json_type, reading
from service.rest.parameters import After, First

REPORT = json_type(OperatorReport)
REPORT_PAGE = json_type(OperatorReportPage)


def router_for(inputs: InputReader) -> APIRouter:
    router = APIRouter()

    @router.get("/reports", **reading(REPORT_PAGE.schema))
    async def operator_reports(
        operator: Operator,
        closed: Annotated[bool, Query(description="The closed ones instead.")] = False,
        first: First = 20,
        after: After = None,
    ) -> Response:
        """The open reports, newest first."""
        page = await operator.may.moderation.list_reports(first, after, closed=closed)
        return operator.reply(REPORT_PAGE, OperatorReportPage.of(page))

    @router.post("/reports/{reportId}/close", **changing(REPORT, 404))
    async def operator_close_report(
        operator: Operator,
        report_id: Annotated[str, Path(alias="reportId", description="The report's id.")],
        closing: Annotated[
            CloseReportInput | None, inputs.reads(CloseReportInput | None), Body()
        ] = None,
    ) -> Response:
        """Closes a report. One that is closed already stays as it is."""
        note = given(closing.note) if closing else None
        report = await operator.may.moderation.close_report(operator.key_id, report_id, note)
        return operator.reply(REPORT, OperatorReport.of(report))

    return router

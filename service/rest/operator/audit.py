"""Reading the audit log."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from service.actions.operator.auditing import AuditFilter
from service.api.operator.audit import AuditPage
from service.model.operator.audit import AuditAction
from service.rest.inputs import InputReader
from service.rest.operator.access import Operator
from service.rest.operator.describing import json_type, reading
from service.rest.parameters import After, First

AUDIT_PAGE = json_type(AuditPage)


def router_for(inputs: InputReader) -> APIRouter:
    router = APIRouter()

    @router.get("/audit", **reading(AUDIT_PAGE.schema))
    async def operator_audit_log(
        operator: Operator,
        action: Annotated[Any, inputs.reads(AuditAction), Query(description="Only this.")] = None,
        player_id: Annotated[
            str | None, Query(alias="playerId", description="Only about this player.")
        ] = None,
        table_id: Annotated[
            str | None, Query(alias="tableId", description="Only about this table.")
        ] = None,
        routine: Annotated[
            bool | None, Query(description="Only sign-ins and pairings, or only the rest.")
        ] = None,
        first: First = 20,
        after: After = None,
    ) -> Response:
        """What operators have done, newest first."""
        wanted = AuditFilter(action, player_id, table_id, routine)
        page = await operator.may.auditing.browse(wanted, first, after)
        return operator.reply(AUDIT_PAGE, AuditPage.of(page))

    return router

import pytest

from service.model.safety.reports import ReportReason
from tests.support.client import FaultError, seat_all
from tests.support.invitations import done
from tests.support.rest import Rest


async def test_a_report_is_stored_once_with_the_name_as_it_was(guest, service):
    ana, bo = guest(), guest("Rude")
    table_id = seat_all([bo, ana], visibility="PRIVATE")
    ana.mutate("leaveTable", "", tableId=table_id)
    report = {"playerId": bo.id, "reason": "OFFENSIVE_NAME", "atTableId": table_id}
    done(ana, "reportPlayer", **report)
    Rest(ana).post("/reports", report)
    bo.mutate("rename", "", name="Sweet")
    (stored,) = await service.reports.involving(bo.id)
    assert (stored.reporter_id, stored.player_name, stored.table_id) == (ana.id, "Rude", table_id)
    assert stored.reason is ReportReason.OFFENSIVE_NAME

    assert guest().refusal("reportPlayer", **report)["code"] == "NOT_FOUND"
    assert bo.refusal("reportPlayer", **report)["code"] == "INVALID_INPUT"
    assert ana.refusal("reportPlayer", playerId="nobody", reason="OTHER")["code"] == "NOT_FOUND"


def test_reports_have_a_rate(child):
    ana, bo = child(), child()

    def report_again_and_again():
        for _ in range(30):
            done(ana, "reportPlayer", playerId=bo.id, reason="OTHER")

    with pytest.raises(FaultError, match="RATE_LIMITED"):
        report_again_and_again()

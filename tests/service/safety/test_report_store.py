from service.model.safety.reports import ReportReason
from tests.support.in_process import signed_in


async def all_pages(reports, **which):
    found, after = [], None
    while True:
        page = await reports.page(2, after, **which)
        found += page.items
        if (after := page.next_cursor) is None:
            return found


async def test_reports_are_paged_closed_once_and_erased(service):
    reports = service.reports
    ana, bo = [await (await signed_in(service, name)).account() for name in ("Ana", "Bo")]
    made = [await reports.add(ana, bo.person, reason, None) for reason in ReportReason]

    async def ours(**which):
        return [each for each in await all_pages(reports, **which) if each.player_id == bo.id]

    assert await ours() == made[::-1]
    closed = await reports.close(made[0].id, "Renamed")
    assert (closed.note, bool(closed.closed_at)) == ("Renamed", True)
    assert await reports.close(made[0].id, "Again") == closed
    assert await reports.add(ana, bo.person, made[0].reason, None) == closed
    assert (await ours(), await ours(closed=True)) == (made[:0:-1], [closed])
    assert await reports.close("r_" + "0" * 24) is await reports.close("{x}") is None

    await reports.erase(ana.id)
    assert [each.reporter_id for each in await reports.involving(bo.id)] == [None] * len(made)
    await reports.erase(bo.id)
    assert await ours() == await ours(closed=True) == await reports.involving(ana.id) == []

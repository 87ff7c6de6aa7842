from ai.levels import Level
from service.model.tables.log import Emote
from service.model.tables.table import Status
from service.model.work import WorkKind
from service.worker import worker
from tests.support.in_process import open_table, signed_in, work_done, working


async def test_the_steps_run_once_for_each_table_that_ends(service):
    seen = []

    async def note(table):
        seen.append((table.id, table.status))

    service.concluding_steps = lambda: [note]
    ana, actions = await signed_in(service), service.actions
    cancelled, _still_waiting = await open_table(ana), await open_table(ana)
    resigned = await open_table(ana, bots=(Level.RANDOM,))
    await actions.seating.hosting.cancel_table(ana, cancelled.id)
    await actions.play.playing.resign(ana, resigned.id)
    async with working(service):
        await work_done(service, resigned.id, WorkKind.CONCLUDE)
        await actions.play.playing.send_emote(ana, resigned.id, next(iter(Emote)))
        for table in (cancelled, resigned):
            await work_done(service, table.id, WorkKind.CONCLUDE)
    assert sorted(seen) == sorted(
        [(cancelled.id, Status.ABANDONED), (resigned.id, Status.FINISHED)]
    )


async def test_a_step_that_fails_is_tried_again_and_holds_up_no_other(service, monkeypatch):
    monkeypatch.setattr(worker, "_FIRST_BACK_OFF_MS", 1)
    calls = []

    async def fail_once(table):
        calls.append("first")
        if calls.count("first") == 1:
            raise RuntimeError

    async def succeed(table):
        calls.append("second")

    service.concluding_steps = lambda: [fail_once, succeed]
    ana = await signed_in(service)
    table = await open_table(ana)
    await service.actions.seating.hosting.cancel_table(ana, table.id)
    async with working(service):
        await work_done(service, table.id, WorkKind.CONCLUDE)
    assert calls == ["first", "second"] * 2

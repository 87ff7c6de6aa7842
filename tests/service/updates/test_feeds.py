"""A feed ends up with the truth, in whatever order Redis's answers come."""

import asyncio

from tests.support.in_process import open_table, signed_in


async def test_an_answer_that_was_overtaken_leaves_no_stale_presence(service, monkeypatch):
    table = await open_table(await signed_in(service))
    changed, answered, released = asyncio.Event(), asyncio.Event(), asyncio.Event()
    feed = await service.feeds.watch(table.id, changed.set)
    read = service.tables.read

    async def read_and_answer_late(*args, **options):
        monkeypatch.undo()
        reading = await read(*args, **options)
        answered.set()
        await released.wait()
        return reading

    async def until_online():
        async with asyncio.timeout(service.settings.heartbeat_seconds / 2):
            while feed.snapshot.online_seats != {0}:
                changed.clear()
                await changed.wait()

    monkeypatch.setattr(service.tables, "read", read_and_answer_late)
    slow_refresh = asyncio.create_task(feed.refresh())
    await answered.wait()
    await service.tables.mark_presence(table.id, 0, "subscriber", 60_000)
    await until_online()
    released.set()
    await slow_refresh
    await until_online()
    service.feeds.unwatch(feed, changed.set)

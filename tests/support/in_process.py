"""The use cases and a worker in the test's own process, on a real Redis."""

import asyncio
from contextlib import asynccontextmanager

from service.actions.bundle import ApiCaller
from service.model.tables.setup import Setup
from service.store import keys


async def signed_in(service, name="Ana"):
    token, _ = await service.actions.players.signing_in.as_guest(
        ApiCaller(service.actions, None, None, "test"), name
    )
    return ApiCaller(service.actions, token, None, "test")


async def open_table(caller, game="kumbha", seats=2, seed=None, **setup):
    setup = Setup(seats, **({"bot_delay_ms": 0} | setup))
    return (
        await caller.actions.seating.opening.create_table(
            caller, game, setup, options_by_game={}, seed=seed
        )
    ).table


@asynccontextmanager
async def working(service):
    stop = asyncio.Event()
    task = asyncio.create_task(service.new_worker().run(stop))
    try:
        yield
    finally:
        stop.set()
        await task


async def table_when(service, table_id, condition):
    async with asyncio.timeout(60):
        while True:
            table = (await service.tables.load(table_id)).table
            if condition(table):
                return table
            await asyncio.sleep(0.01)


async def work_done(service, table_id, kind):
    """Waits until the queue no longer holds this work."""
    due, member = keys.work(keys.partition_of(table_id))[0], keys.work_member(table_id, kind)
    async with asyncio.timeout(30):
        while await service.connection.call("ZSCORE", due, member):  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def do_chores(service):
    """Does all that a newly started worker's chores find to do."""
    for chore in service.new_chores():
        while await chore():
            pass

import asyncio
import gc
import sys
import weakref

import pytest

from service.process import garbage
from tests.support.processes import Node

# A node that keeps all that only the collector could free, and names its own classes among that.
HOARDER = """
import gc
from service.cli import main

gc.set_debug(gc.DEBUG_SAVEALL)
try:
    main()
finally:
    gc.collect()
    kinds = {type(each) for each in gc.garbage}
    print("In cycles:", *(kind.__name__ for kind in kinds if kind.__module__.startswith("service")))
    gc.set_debug(0)
"""


class Loop:
    """An object that only the garbage collector can free."""

    def __init__(self):
        self.itself = self


@pytest.fixture
async def rounds(monkeypatch):
    """Runs the collector as fast as the loop turns, and gives a way to wait for its rounds."""
    monkeypatch.setattr(garbage, "YOUNG_SECONDS", 0)
    thresholds, stopping = gc.get_threshold(), asyncio.Event()
    gc.collect()
    collecting = asyncio.create_task(garbage.collect_garbage(stopping))

    async def wait(count):
        for _ in range(count + 1):
            await asyncio.sleep(0)

    await wait(1)
    yield wait
    stopping.set()
    await collecting
    gc.unfreeze()
    gc.set_threshold(*thresholds)


async def test_young_garbage_goes_without_waiting_for_more(rounds):
    young = weakref.ref(Loop())
    assert young()
    await rounds(1)
    assert young() is None


async def test_old_garbage_goes_only_once_memory_has_grown(rounds):
    held = Loop()
    old = weakref.ref(held)
    await rounds(1)
    del held
    await rounds(5 * garbage.ROUNDS_PER_COUNT)
    assert old()

    blocks = max(sys.getallocatedblocks(), garbage.LEAST_GROWTH_BLOCKS)
    ballast = [object() for _ in range(blocks + 10_000)]
    await rounds(garbage.ROUNDS_PER_COUNT)
    assert old() is None
    del ballast


def test_closed_streams_free_themselves(shared_redis, guest, http):
    with Node(shared_redis.url, program=[sys.executable, "-c", HOARDER], bots=False) as node:
        ana = guest().on(node)
        table_id = ana.create()["id"]
        for stream in (
            ana.follow(table_id),
            ana.subscribe("subscription { myTableUpdates { table { id } } }"),
            ana.subscribe("subscription { lobbyUpdates { tables { id } } }"),
        ):
            with stream as updates:
                updates.next()
        url = f"{node.url}/v1/tables/{table_id}/stream"
        with http.stream("GET", url, headers=ana.headers) as reply:
            assert any(line.startswith("data:") for line in reply.iter_lines())
    (line,) = (line for line in node.logs.splitlines() if line.startswith("In cycles:"))
    assert not {"Feed", "Subscriber", "_Session", "LiveConnection", "Cursor"} & set(line.split())

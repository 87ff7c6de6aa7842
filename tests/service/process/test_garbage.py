import asyncio
import gc
import json
import math
import signal
import socket
import struct
import sys
import weakref
from contextlib import suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from service.process import garbage
from tests.support.client import FaultError, seat_all
from tests.support.processes import Node
from tests.support.redis_server import wait_until

# A node that collects garbage only on SIGUSR1, and counts by class what that has freed. Comparing
# counts also finds a cycle through a generator, which the collector's own list leaves out.
HOARDER = """
import gc, json, signal
from collections import Counter
from service.cli import main
from service.process import lifecycle

async def collect_nothing(_):
    gc.collect()
    gc.freeze()
    gc.disable()

def census():
    return Counter(type(each).__name__ for each in gc.get_objects())

def report(*_):
    before = census()
    gc.collect()
    print("In cycles:", json.dumps(before - census()), flush=True)

lifecycle.collect_garbage = collect_nothing
signal.signal(signal.SIGUSR1, report)
main()
"""
VISITS = 5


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


@pytest.fixture
async def frozen_loop(rounds, monkeypatch):
    """A weak reference to a cycle that was frozen while it was still in use."""
    monkeypatch.setattr(garbage, "FREEZE_AFTER_SECONDS", 0)
    held = Loop()
    await rounds(2)
    return weakref.ref(held)


def ballast():
    """Enough memory to bring about a sweep."""
    blocks = max(sys.getallocatedblocks(), garbage.LEAST_GROWTH_BLOCKS)
    return [object() for _ in range(blocks + 10_000)]


async def test_older_garbage_goes_before_the_rest_is_frozen(rounds, monkeypatch):
    monkeypatch.setattr(garbage, "FREEZE_AFTER_SECONDS", math.inf)
    held, kept = Loop(), Loop()
    old = weakref.ref(held)
    await rounds(2)
    del held
    await rounds(2)
    assert old()

    monkeypatch.setattr(garbage, "FREEZE_AFTER_SECONDS", 0)
    await rounds(2)
    assert old() is None
    assert not any(each is kept for each in gc.get_objects())


async def test_frozen_garbage_goes_only_once_memory_has_grown(rounds, frozen_loop):
    await rounds(5 * garbage.ROUNDS_PER_COUNT)
    assert frozen_loop()

    grown = ballast()
    await rounds(garbage.ROUNDS_PER_COUNT)
    assert frozen_loop() is None
    del grown


async def test_growth_that_tasks_account_for_brings_no_sweep(rounds, frozen_loop):
    grown, leaving = ballast(), asyncio.Event()
    count = len(grown) // garbage.BLOCKS_PER_TASK
    sockets = [asyncio.create_task(leaving.wait()) for _ in range(count)]
    await rounds(3 * garbage.ROUNDS_PER_COUNT)
    leaving.set()
    await asyncio.gather(*sockets)
    assert frozen_loop()


def come_and_go(ana, table_id):
    """Opens a connection of every kind, and ends it in every way."""
    for stream in (
        ana.follow(table_id),
        ana.subscribe("subscription { myTableUpdates { table { id } } }"),
        ana.subscribe("subscription { lobbyUpdates { tables { id } } }"),
    ):
        with stream as updates:
            updates.next()
    with ana.follow("no such table") as updates, pytest.raises(FaultError):
        updates.next()
    with ana.follow(table_id) as updates:
        updates.next()
        updates.socket.send("not a message")
        with pytest.raises(ConnectionClosed):
            updates.until(lambda _: False)
    for linger in (struct.pack("ii", 0, 0), struct.pack("ii", 1, 0)):
        with ana.follow(table_id) as updates:
            updates.next()
            # With no closing handshake, and the second time with a reset.
            updates.socket.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
            with suppress(OSError):
                updates.socket.socket.shutdown(socket.SHUT_RD)
    query = {"query": "subscription { myTableUpdates { table { id } } }"}
    for method, path, accept, body in (
        ("GET", f"/v1/tables/{table_id}/stream", "text/event-stream", None),
        ("POST", "/graphql", "text/event-stream", query),
        ("POST", "/graphql", "multipart/mixed", query),
        ("GET", f"/v1/tables/{table_id}", "application/json", None),
    ):
        headers = ana.headers | {"Accept": accept}
        with (
            httpx.stream(method, ana.node.url + path, headers=headers, json=body) as reply,
        ):
            assert any(table_id in line for line in reply.iter_lines())


def freed_by_collector(node):
    def reports():
        return [line for line in node.logs.splitlines() if line.startswith("In cycles:")]

    wait_until(lambda: "sobremesa_subscribers 1.0" in httpx.get(f"{node.url}/metrics").text, "idle")
    known = len(reports())
    node.signal(signal.SIGUSR1)
    wait_until(lambda: len(reports()) > known, "the collection")
    return json.loads(reports()[-1].removeprefix("In cycles:"))


def test_closed_connections_free_themselves(shared_redis, guest):
    with Node(shared_redis.url, program=[sys.executable, "-c", HOARDER], bots=False) as node:
        ana = guest().on(node)
        table_id = seat_all([ana, guest().on(node)])
        # The node's heartbeats go on for as long as anyone at all follows anything.
        with guest().on(node).follow(table_id) as staying:
            staying.next()
            come_and_go(ana, table_id)
            freed_by_collector(node)
            for _ in range(VISITS):
                come_and_go(ana, table_id)
            freed = freed_by_collector(node)
    # A collection also stops tracking containers that hold nothing but plain values.
    assert {name for name, count in freed.items() if count >= VISITS} <= {"tuple", "dict"}, str(
        freed
    )

"""The slow lane, on a clock that only the tests move."""

import asyncio

import pytest

from service import pacing
from service.http.sharing import ChargeClients
from service.pacing import Share, charge_to, current_share, give_way, start_common_task


class Clock:
    wall = cpu = 1000.0

    def work(self, seconds):
        self.wall += seconds
        self.cpu += seconds


@pytest.fixture
def clock(paced, monkeypatch):
    clock = Clock()
    monkeypatch.setattr(pacing, "perf_counter", lambda: clock.wall)
    monkeypatch.setattr(pacing, "thread_time", lambda: clock.cpu)
    return clock


def start(share, work, *arguments):
    async def run():
        charge_to(share)
        await work(*arguments)

    return asyncio.create_task(run())


def heavy(seconds=0.1):
    share = Share()
    share.charge(seconds)
    return share


async def test_a_client_pays_for_the_tasks_it_starts_and_recovers(clock):
    async def spend():
        clock.work(0.05)

    async def through(launch):
        await launch(spend())

    own, common = Share(), Share()
    await start(common, through, start_common_task)
    await start(own, through, asyncio.create_task)
    assert (own.is_heavy, common.is_heavy) == (True, False)
    clock.wall += 0.5
    assert not own.is_heavy


async def test_time_that_the_machine_spent_elsewhere_is_not_charged(clock):
    async def be_preempted():
        clock.wall += 1

    await start(share := Share(), be_preempted)
    assert not share.is_heavy


async def test_many_tasks_of_one_client_hold_the_loop_for_one_piece_at_a_time(clock):
    async def pieces():
        for _ in range(5):
            await give_way()
            clock.work(0.003)

    share = Share()
    tasks = asyncio.gather(*(start(share, pieces) for _ in range(100)))
    holds = []
    while not tasks.done():
        before = clock.cpu
        await asyncio.sleep(0)
        holds.append(round(1000 * (clock.cpu - before)))
    assert sum(holds) == 1500
    assert holds[0] <= 12
    assert max(holds[1:]) == 3


async def test_whoever_has_used_least_goes_first_and_one_who_leaves_holds_up_nobody(clock):
    order = []

    async def note(name):
        await give_way()
        order.append(name)

    hog = heavy(0.4)
    tasks = [start(hog, note, name) for name in ("leaver", "hog", "hog")]
    tasks += [start(heavy(0.02), note, "busy"), start(Share(), note, "light")]
    await asyncio.sleep(0)
    tasks[0].cancel()
    await asyncio.wait(tasks)
    assert order == ["light", "busy", "hog", "hog"]


async def test_the_lane_rests_for_as_long_as_heavy_work_took(clock):
    pacing.start_pacing(rests=True)
    done = []

    async def two_pieces():
        for piece in range(2):
            await give_way()
            clock.work(0.004)
            done.append(piece)

    task = start(heavy(), two_pieces)
    clock.wall += 0.001
    await asyncio.sleep(0.05)
    assert done == [0]
    clock.wall += 0.004
    await task
    assert done == [0, 1]


async def test_a_client_is_its_socket_its_token_or_its_connection():
    seen = []

    async def app(*_):
        seen.append(current_share())

    charged = ChargeClients(app)

    async def share_of(kind, port, token=b""):
        scope = {
            "type": kind,
            "client": ("192.0.2.1", port),
            "headers": [(b"authorization", token)],
        }
        await asyncio.create_task(charged(scope, None, None))
        return seen[-1]

    assert await share_of("http", 1, b"Bearer a") is await share_of("http", 2, b"Bearer a")
    assert await share_of("http", 1, b"Bearer a") is not await share_of("http", 1, b"Bearer b")
    assert await share_of("http", 1) is await share_of("http", 1)
    assert await share_of("http", 1) is not await share_of("http", 2)
    assert await share_of("websocket", 1) is not await share_of("websocket", 1)

import asyncio
from time import thread_time

from service.pacing import BURST_SECONDS, Share, ThreadLanes, charge_to


def heavy(seconds=0.3):
    share = Share()
    share.charge(seconds)
    return share


async def asks(lanes, share, **options):
    async def ask():
        charge_to(share)
        return await lanes.take_turn(**options)

    task = asyncio.create_task(ask())
    await asyncio.sleep(0)
    return task


async def test_a_threads_time_makes_its_client_heavy():
    def work():
        until = thread_time() + 10 * BURST_SECONDS
        while thread_time() < until:
            pass

    charge_to(share := Share())
    await (await ThreadLanes().take_turn()).run(work)
    assert share.is_heavy


async def test_a_light_client_passes_heavy_ones_and_the_least_heavy_is_next():
    lanes = ThreadLanes()
    slow = await (await asks(lanes, Share(), as_heavy=True))
    more, less = await asks(lanes, heavy(0.5)), await asks(lanes, heavy(0.2))
    assert (await asks(lanes, Share())).done()
    slow.leave()
    await less
    assert not more.done()
    slow.leave()
    await more


async def test_a_client_that_turns_heavy_while_it_waits_changes_lane():
    lanes, share = ThreadLanes(), Share()
    quick = await (await asks(lanes, share))
    second = await asks(lanes, share)
    share.charge(0.5)
    quick.leave()
    assert await second is not quick
    assert (await asks(lanes, Share())).done()


async def test_those_who_leave_before_or_at_their_turn_pass_it_on():
    lanes = ThreadLanes()
    lane = await (await asks(lanes, Share()))
    before, at, last = [await asks(lanes, Share()) for _ in range(3)]
    before.cancel()
    lane.leave()
    at.cancel()
    assert await asyncio.wait_for(last, 10) is lane

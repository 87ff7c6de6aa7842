"""Whatever one player causes, the others' work goes on."""

import asyncio
import multiprocessing
import sys
import threading
import time
from dataclasses import replace
from functools import partial

import pytest

from ai import bots
from ai.levels import Level
from ai.observation import observe_opening
from ai.strategy import Strategy
from service.model.work import Lane, Line, WorkKind
from service.store.work.queue import Waiting
from service.worker import Worker
from service.worker.bots import thinking
from service.worker.bots.search_processes import SearchProcesses
from service.worker.bots.turns import Turns
from service.worker.places import Places
from tests.ai.generic.test_search import NIM, facing
from tests.support.in_process import open_table, signed_in, table_when, work_done, working


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


class Held:
    """A worker whose jobs of some kinds note their subjects, and then wait to be let through."""

    def __init__(self, service, *kinds):
        self.begun, self.gate, self._stop = [], asyncio.Semaphore(0), asyncio.Event()
        self._service, jobs = service, service.new_jobs()
        jobs.by_kind |= dict.fromkeys(kinds, self._run)
        self._worker = Worker(jobs, service.work, service.channels, service.clock, service.settings)
        self._worker._lease_ms = 60_000

    async def _run(self, claim):
        self.begun.append(claim.table_id)
        await self.gate.acquire()
        await self._service.work.finish(claim)

    async def __aenter__(self):
        self._task = asyncio.create_task(self._worker.run(self._stop))
        return self

    async def __aexit__(self, *_):
        self._stop.set()
        for _ in range(10_000):
            self.gate.release()
        await self._task


async def test_quick_work_is_done_while_every_place_for_slow_work_is_taken(service):
    for number in range(300):
        line = Line.of(Lane.LIVE, "kumbha", str(number))
        await service.work.add(f"t{number}", WorkKind.MOVE, line=line)
    async with Held(service, WorkKind.MOVE) as held:
        await until(lambda: len(held.begun) >= 256)
        await service.work.add("rated", WorkKind.RATE)
        await work_done(service, "rated", WorkKind.RATE)
        assert len(held.begun) == 256
        await service.work.add("other", WorkKind.MOVE, line=Line.of(Lane.LIVE, "calabaza", "0"))
        await until(lambda: "other" in held.begun)


async def test_one_review_goes_ahead_of_those_of_players_who_asked_for_many(service):
    for number in range(60):
        line = Line.of(Lane.REVIEWS, "kumbha", f"guest {number % 10}")
        await service.work.add(f"t{number}", WorkKind.REVIEW, line=line)
    await service.work.add("mine", WorkKind.REVIEW, line=Line.of(Lane.REVIEWS, "kumbha", "me"))
    async with Held(service, WorkKind.REVIEW) as held:
        await until(lambda: held.begun and len(held._worker._places._seen) == 64)
        held.gate.release()
        await until(lambda: len(held.begun) == 2)
        assert "mine" in held.begun
        assert (await service.work.backlog()).oldest_due_ms > 0


async def test_webhooks_that_wait_for_a_place_are_not_claimed_over_and_over(service, monkeypatch):
    for number in range(200):
        await service.work.add(f"t{number}", WorkKind.NOTIFY)
    look, looks = service.work.look, []
    async with Held(service, WorkKind.NOTIFY) as held:
        await until(lambda: len(held.begun) == 64)
        monkeypatch.setattr(service.work, "look", lambda *given: looks.append(1) or look(*given))
        began = time.monotonic()
        await asyncio.sleep(1.2)
        assert len(held.begun) == 64
        assert len(looks) <= 64 * (1 + (time.monotonic() - began) // 2)
        for _ in range(200):
            held.gate.release()
        await until(lambda: len(set(held.begun)) == 200)


async def test_a_players_bots_pass_the_crowd_of_anothers(service, monkeypatch):
    searched, let_through = [], threading.Semaphore(0)

    def think(observation, level, **_):
        searched.append(level)
        let_through.acquire(timeout=60)
        return observation.legal_moves[0]

    monkeypatch.setattr(bots, "choose_move", think)
    monkeypatch.setattr(thinking, "OVERRUN_SECONDS", 60)
    service.settings = service.settings.model_copy(update={"work_lease_seconds": 60})
    heavy, light, waiting = await signed_in(service), await signed_in(service), []
    take = Turns.take
    monkeypatch.setattr(Turns, "take", lambda *given: waiting.append(1) or take(*given))
    for _ in range(30):
        await open_table(heavy, bots=(Level.EXPERT,) * 2, seed="a")
    async with working(service):
        try:
            await until(lambda: len(waiting) == 4)
            table = await open_table(light, bots=(Level.HARD,) * 2, seed="a")
            await until(lambda: len(waiting) == 5)
            let_through.release()
            await until(lambda: len(searched) >= 2)
            assert searched[:2] == [Level.EXPERT, Level.HARD]
        finally:
            let_through.release(10_000)
        await table_when(service, table.id, lambda t: t.move_count)


async def test_turns_go_by_lane_and_then_to_whoever_has_had_least():
    places, turns, order = Places(1, lambda: None), Turns(1), []
    places.charge("busy", 3)
    places.note(0, {Line(Lane.REVIEWS, "", "eager"): Waiting(0, 2)})

    async def search(lane, player):
        with places.take(Line(lane, "", player)).occupied():
            async with turns.take(lane):
                order.append((lane, player))
                await asyncio.sleep(0)

    expected = [
        (Lane.LIVE, "light"),
        (Lane.LIVE, "busy"),
        (Lane.REVIEWS, "light"),
        (Lane.BOTS_ALONE, "busy"),
        (Lane.REVIEWS, "eager"),
        (Lane.SPARE, "light"),
    ]
    await asyncio.gather(search(Lane.LIVE, "first"), *(search(*each) for each in expected[::-1]))
    assert order[1:] == expected


def hang(_observation):
    time.sleep(600)


async def test_a_plug_in_that_hangs_holds_up_no_other_game(service, monkeypatch):
    monkeypatch.setattr(thinking, "OVERRUN_SECONDS", 600)
    monkeypatch.setattr(bots, "choose_repeatably", lambda seen, *_, **__: seen.legal_moves[-1])
    thinker, kumbha = thinking.Thinker(1, service.catalogue), service.catalogue["kumbha"]
    hanging = replace(NIM, heuristic=hang)
    stuck = [
        asyncio.create_task(thinker.choose(facing(9), hanging, level, 0))
        for level in (Level.MEDIUM, Level.HARD, Level.HARD)
    ]
    await asyncio.sleep(0)
    seen = observe_opening(kumbha.rules, 2)
    async with asyncio.timeout(30):
        move = await thinker.choose(seen, kumbha.strategy, Level.HARD, 0, seed=1)
    assert (move, any(task.done() for task in stuck)) == (seen.legal_moves[-1], False)
    for task in stuck:
        task.cancel()
    await asyncio.wait(stuck)
    thinker.close()


def rate_by_process(observation):
    is_child = multiprocessing.parent_process() is not None
    return [index if is_child else -index for index in range(len(observation.legal_moves))]


async def test_the_heuristic_of_a_game_that_cannot_search_runs_in_a_child_too(service, monkeypatch):
    monkeypatch.setattr(thinking, "OVERRUN_SECONDS", 120)
    thinker, seen = thinking.Thinker(1, service.catalogue), facing(9)
    try:
        move = await thinker.choose(seen, Strategy(rate_by_process), Level.MEDIUM, 0)
    finally:
        thinker.close()
    assert move == seen.legal_moves[-1]


def take_megabytes(count):
    return len(bytearray(count * 2**20)) // 2**20


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps the limit")
async def test_a_plug_ins_process_has_a_limit_on_memory():
    processes = SearchProcesses(NIM, memory_mb=200)
    try:
        assert await processes.run(partial(take_megabytes, 20), 120) == 20
        with pytest.raises(MemoryError):
            await processes.run(partial(take_megabytes, 300), 120)
    finally:
        processes.close()

"""Tables with people come before tables of bots alone."""

import asyncio
import threading

from ai import bots
from ai.levels import THINK_MS, Level
from service.model.work import Lane
from service.worker.bots import thinking
from service.worker.bots.moves import BotMoves
from service.worker.places import rooms_for
from tests.support.in_process import open_table, signed_in, table_when, working


async def bot_to_act(caller):
    for seed in "abcdefgh":
        table = await open_table(caller, seed=seed, bots=(Level.RANDOM,))
        if table.to_act == 1:
            return table
    raise AssertionError("the bot never starts")


async def test_a_person_is_served_while_bots_alone_are_stuck_and_then_they_all_go_on(
    service, monkeypatch
):
    host, move, begun, gate = await signed_in(service), BotMoves._move, set(), asyncio.Event()

    async def held(jobs, snapshot):
        if not snapshot.table.is_attended:
            begun.add(snapshot.table.id)
            await gate.wait()
        await move(jobs, snapshot)

    monkeypatch.setattr(BotMoves, "_move", held)
    alone = [await open_table(host, bots=(Level.RANDOM,) * 2) for _ in range(24)]
    async with working(service):
        try:
            await table_when(service, (await bot_to_act(host)).id, lambda t: t.move_count)
            assert len(begun) <= rooms_for(1)[Lane.BOTS_ALONE].for_one_player
        finally:
            gate.set()
        for table in alone:
            await table_when(service, table.id, lambda t: t.move_count)


async def test_people_do_not_wait_for_a_search_by_bots_alone(service, monkeypatch):
    table = await bot_to_act(await signed_in(service))
    searches, released = [], threading.Event()

    def think(observation, level, seconds, strategy):
        searches.append((level, seconds))
        if level is Level.HARD:
            released.wait(60)
        return observation.legal_moves[0]

    monkeypatch.setattr(bots, "choose_move", think)
    monkeypatch.setattr(thinking, "OVERRUN_SECONDS", 60)
    async with service.new_jobs() as jobs:
        given = await jobs.bot_moves.observer.observe(table), table.hosted.strategy
        alone = asyncio.gather(
            *(
                jobs.bot_moves.thinker.choose(*given, Level.HARD, 60, has_people=False)
                for _ in range(5)
            )
        )
        await table_when(service, table.id, lambda _: searches)
        await jobs.bot_moves.thinker.choose(*given, Level.EXPERT, 60)
        assert searches[1:] == [(Level.EXPERT, THINK_MS[Level.EXPERT] / 1000)]
        released.set()
        await alone
    assert len(searches) == 6


async def test_a_bot_thinks_through_the_delay_only_on_an_idle_worker(service, monkeypatch):
    table = await bot_to_act(await signed_in(service))
    granted, released = [], threading.Event()

    def think(observation, level, seconds, strategy):
        granted.append(seconds)
        if len(granted) == 1:
            released.wait(60)
        return observation.legal_moves[0]

    monkeypatch.setattr(bots, "choose_move", think)
    monkeypatch.setattr(thinking, "OVERRUN_SECONDS", 60)
    async with service.new_jobs() as jobs:
        thinker = jobs.bot_moves.thinker
        given = await jobs.bot_moves.observer.observe(table), table.hosted.strategy, Level.HARD
        lingering = asyncio.create_task(thinker.choose(*given, 60))
        await table_when(service, table.id, lambda _: granted)
        # The next one neither waits for it nor lingers.
        await thinker.choose(*given, 60)
        released.set()
        await lingering
        await thinker.choose(*given, 0.1)
    assert granted[:2] == [0.12, 0.03]
    assert granted[2] <= 0.075

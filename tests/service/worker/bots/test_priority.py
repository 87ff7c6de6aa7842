"""Tables with people come before tables of bots alone."""

import asyncio
import threading

from ai import bots
from ai.levels import THINK_MS, Level
from service.model.work import WorkKind
from service.store import keys
from service.worker import worker
from service.worker.bots import thinking
from service.worker.bots.moves import BotMoves
from tests.support.in_process import open_table, signed_in, table_when, working


async def bot_to_act(caller):
    for seed in "abcdefgh":
        table = await open_table(caller, seed=seed, bots=(Level.RANDOM,))
        if table.to_act == 1:
            return table
    raise AssertionError("the bot never starts")


async def test_a_claim_passes_over_older_work_for_bots_alone(service, monkeypatch):
    monkeypatch.setattr(keys, "partition_of", lambda _: 0)
    host = await signed_in(service)
    alone = [await open_table(host, bots=(Level.RANDOM,) * 2) for _ in range(70)]
    attended = await bot_to_act(host)
    claims, soonest = await service.work.claim(0, 8, 60_000, most_unattended=2)
    moves = [(c.table_id, c.is_unattended) for c in claims if c.kind is WorkKind.MOVE]
    assert [is_unattended for _, is_unattended in moves] == [True, True, False]
    assert moves[-1][0] == attended.id
    assert {moves[0][0], moves[1][0]} < {table.id for table in alone}
    assert list(service.work.passed_over) == [0]
    assert soonest > service.clock.now()


async def test_work_for_bots_alone_stays_last_when_its_lease_runs_out(service):
    table = await open_table(await signed_in(service), bots=(Level.RANDOM,) * 2)
    partition = keys.partition_of(table.id)
    for _ in range(2):
        (claim,), _ = await service.work.claim(partition, 1, lease_ms=0)
        assert claim.is_unattended
    await service.work.finish(claim)
    assert (await service.work.claim(partition, 1, lease_ms=0))[0] == []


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
    monkeypatch.setattr(worker, "MAX_BUSY_JOBS", 16)
    alone = [await open_table(host, bots=(Level.RANDOM,) * 2) for _ in range(24)]
    async with working(service):
        try:
            await table_when(service, (await bot_to_act(host)).id, lambda t: t.move_count)
            assert len(begun) <= worker.UNATTENDED_JOBS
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

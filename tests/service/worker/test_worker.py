import asyncio
import threading

import pytest
from prometheus_client import REGISTRY

from ai import bots
from ai.levels import THINK_MS, Level
from engine.game import MovePlayed
from engine.kumbha.moves import Trade
from service.model.tables.log import Emote
from service.model.work import WorkKind
from service.store import keys
from service.worker import worker
from service.worker.bots import thinking
from tests.support.client import Client, play, seat_all
from tests.support.in_process import open_table, signed_in, table_when, work_done, working
from tests.support.processes import Node

TWO_BOTS = (Level.RANDOM, Level.RANDOM)


async def against_a_bot(service, caller, level=Level.HARD, game="kumbha", **setup):
    """A table at which the bot is to act."""
    for seed in "abcdefgh":
        table = await open_table(caller, game, seed=seed, bots=(level,), **setup)
        if table.to_act == 1:
            return table
        await service.actions.play.playing.leave_table(caller, table.id)
    raise AssertionError("the bot never starts")


async def claim_one(service, table):
    (claim,), _ = await service.work.claim(keys.partition_of(table.id), 1, 1000)
    return claim


def test_bots_carry_on_after_a_restart(redis, http):
    with Node(redis.url, bots=False) as node:
        ana = Client(node, http).sign_in()
        table_id = seat_all([ana], bots=["MEDIUM", "EASY"])
    with Node(redis.url) as node:
        assert play([ana.on(node)], table_id)["status"] == "FINISHED"


async def test_the_work_of_a_dead_worker_is_taken_up_and_a_slow_one_cannot_play_twice(service):
    table = await against_a_bot(service, await signed_in(service))
    abandoned, seen = await claim_one(service, table), await service.tables.load(table.id)
    async with working(service):
        await table_when(service, table.id, lambda t: t.move_count == 1)
    async with service.new_jobs() as slow:
        await slow.bot_moves._move(seen)
        await slow.run(abandoned)
    assert (await service.tables.load(table.id)).table.move_count == 1


async def test_an_emote_neither_undoes_a_claim_nor_spoils_the_bots_answer(service, monkeypatch):
    ana = await signed_in(service)
    table = await against_a_bot(service, ana)
    thought, may_answer = [], threading.Event()

    def think(observation, *_, **__):
        thought.append(observation)
        may_answer.wait(60)
        return observation.legal_moves[0]

    monkeypatch.setattr(bots, "choose_move", think)
    monkeypatch.setattr(thinking, "OVERRUN_SECONDS", 60)
    (claim,), _ = await service.work.claim(keys.partition_of(table.id), 1, 60_000)
    async with service.new_jobs() as jobs:
        job = asyncio.create_task(jobs.run(claim))
        await table_when(service, table.id, lambda _: thought)
        await service.actions.play.playing.send_emote(ana, table.id, Emote.THINKING)
        assert (await service.work.claim(keys.partition_of(table.id), 1, 1000))[0] == []
        may_answer.set()
        await job
    assert ((await service.tables.load(table.id)).table.move_count, len(thought)) == (1, 1)


async def test_a_bot_is_given_only_what_its_seat_saw(service, monkeypatch):
    table = await against_a_bot(service, await signed_in(service))
    seen = []
    monkeypatch.setattr(bots, "choose_move", lambda o, *_, **__: seen.append(o) or o.legal_moves[0])
    async with working(service):
        await table_when(service, table.id, lambda t: t.move_count)
    assert seen[0].view == table.rules.view(table.state, 1)
    assert [event.goal is None for event in seen[0].events if event.kind == "dealt"] == [
        True,
        False,
    ]


@pytest.mark.parametrize(("delay_ms", "least_ms"), [(0, THINK_MS[Level.EXPERT]), (1200, 1200)])
async def test_a_forced_move_costs_no_search_and_comes_no_sooner(
    service, monkeypatch, delay_ms, least_ms
):
    searches = []
    monkeypatch.setattr(bots, "choose_move", lambda *given, **_: searches.append(given))
    ana = await signed_in(service)
    async with working(service):
        table = await against_a_bot(service, ana, Level.EXPERT, "calabaza", bot_delay_ms=delay_ms)
        assert len(table.rules.legal_moves(table.state)) == 1
        moved = await table_when(service, table.id, lambda t: t.move_count)
    entries = await service.tables.entries(moved, 0, moved.version)
    played = next(entry for entry in entries if isinstance(entry.event, MovePlayed))
    assert played.at - table.turn_started_at >= least_ms
    assert searches == []


@pytest.mark.parametrize("reason", ["error", "overrun", "illegal"])
async def test_the_heuristic_replaces_a_failing_bot_and_that_is_counted(
    service, monkeypatch, caplog, reason
):
    table = await against_a_bot(service, await signed_in(service))
    released = threading.Event()
    failures = {"error": lambda: 1 / 0, "overrun": released.wait, "illegal": lambda: Trade(9)}
    monkeypatch.setattr(bots, "choose_move", lambda *_, **__: failures[reason]())
    monkeypatch.setattr(
        bots, "heuristic_move", lambda observation, **_: observation.legal_moves[-1]
    )
    monkeypatch.setattr(thinking, "OVERRUN_SECONDS", 0.2 if reason == "overrun" else 60)

    def count():
        return REGISTRY.get_sample_value("sobremesa_bot_fallbacks_total", {"reason": reason}) or 0

    before = count()
    async with working(service):
        moved = await table_when(service, table.id, lambda t: t.move_count)
    released.set()
    (played,) = await service.tables.moves(moved, 0, 1)
    assert played.notation == table.rules.legal_moves(table.state)[-1].notation
    assert count() > before
    assert "the heuristic replaced a bot" in caplog.text


async def test_thinking_time_shrinks_when_many_bots_wait(service, monkeypatch):
    table = await against_a_bot(service, await signed_in(service))
    granted = []

    def think(observation, _, seconds, strategy):
        granted.append(seconds)
        return observation.legal_moves[0]

    monkeypatch.setattr(bots, "choose_move", think)
    async with service.new_jobs() as jobs:
        observation, thinker = await jobs.bot_moves.observer.observe(table), jobs.bot_moves.thinker
        await thinker.choose(observation, table.hosted.strategy, Level.EXPERT, within=0.35)
        await asyncio.gather(
            *(
                thinker.choose(observation, table.hosted.strategy, Level.EXPERT, 0.35)
                for _ in range(12)
            )
        )
        thinker.close()
    assert granted[0] == 0.3
    assert thinking.MIN_SEARCH_SECONDS <= granted[2] <= 0.35 / 11


async def test_work_that_keeps_failing_is_parked_and_harms_no_other_table(
    service, redis, monkeypatch
):
    monkeypatch.setattr(worker, "MAX_ATTEMPTS", 2)
    host = await signed_in(service)
    broken, sound = [await open_table(host, bots=TWO_BOTS) for _ in range(2)]
    record = redis.command("HGET", keys.table(broken.id), "record")
    redis.command("HSET", keys.table(broken.id), "record", b"\xc1 damaged")
    async with working(service), asyncio.timeout(60):
        await table_when(service, sound.id, lambda t: t.outcome)
        while (await service.work.backlog()).parked == 0:  # noqa: ASYNC110
            await asyncio.sleep(0.05)

        redis.command("HSET", keys.table(broken.id), "record", record)
        assert await service.work.unpark_all() == 1
        await table_when(service, broken.id, lambda t: t.outcome)
        await work_done(service, broken.id, WorkKind.CONCLUDE)
    assert await service.work.backlog() == (0, 0)


async def test_work_for_a_table_that_is_gone_is_dropped(service, redis):
    table = await open_table(await signed_in(service), bots=TWO_BOTS)
    redis.command("DEL", keys.table(table.id))
    async with service.new_jobs() as jobs:
        await jobs.run(await claim_one(service, table))
    due = keys.work(keys.partition_of(table.id))[0]
    assert redis.command("ZSCORE", due, f"{table.id}:move") is None

"""What a queue of moves does to bots that have a strength or a seed."""

import asyncio
import time

import pytest

from ai import bots
from ai.levels import Level, nearest_level
from ai.observation import observe
from service.worker.bots import thinking
from tests.ai.generic.test_search import NIM, facing
from tests.support.in_process import open_table, signed_in


@pytest.mark.parametrize(
    ("strength", "seed", "within", "is_cut"),
    [(10, None, 600, False), (10, None, 0, True), (10, 1, 0, False), (9, None, 0, False)],
)
async def test_only_a_long_unseeded_search_that_would_be_late_is_cut(
    service, monkeypatch, strength, seed, within, is_cut
):
    efforts = []

    def choose(seen, _strength, *, effort, **_):
        efforts.append(effort)
        return seen.legal_moves[0]

    monkeypatch.setattr(bots, "choose_at_strength", choose)
    table = await open_table(await signed_in(service), bots=(Level.RANDOM,), seed="0")
    seen = observe(table.rules, 2, table.options, table.state, [])
    thinker = service.new_jobs().bot_moves.thinker
    given = seen, table.hosted.strategy, nearest_level(strength), within
    await asyncio.gather(*(thinker.choose(*given, strength=strength, seed=seed) for _ in range(16)))
    thinker.close()
    assert (len(efforts), min(efforts) < 1) == (16, is_cut)


async def test_a_seeded_search_may_take_longer_than_its_level(service, monkeypatch):
    def choose_slowly(*_, **__):
        time.sleep(0.1)
        return seen.legal_moves[0]

    monkeypatch.setattr(thinking, "OVERRUN_SECONDS", 0)
    monkeypatch.setattr(bots, "choose_repeatably", choose_slowly)
    monkeypatch.setattr(bots, "heuristic_move", lambda *_, **__: seen.legal_moves[-1])
    table = await open_table(await signed_in(service), bots=(Level.RANDOM,), seed="0")
    seen = observe(table.rules, 2, table.options, table.state, [])
    thinker = service.new_jobs().bot_moves.thinker
    move = await thinker.choose(seen, table.hosted.strategy, Level.HARD, 0, seed=1)
    thinker.close()
    assert move == seen.legal_moves[0] != seen.legal_moves[-1]


async def test_a_plug_in_games_strength_and_seed_reach_its_search_process(service, monkeypatch):
    monkeypatch.setattr(thinking, "OVERRUN_SECONDS", 120)
    thinker = service.new_jobs().bot_moves.thinker
    seen, seeds = facing(9), range(6)
    try:
        for seed in seeds:
            move = await thinker.choose(seen, NIM, Level.EASY, 0, strength=2, seed=seed)
            assert move == bots.choose_at_strength(seen, 2, seed=seed, strategy=NIM)
            move = await thinker.choose(seen, NIM, Level.HARD, 0, seed=seed)
            assert move == bots.choose_repeatably(seen, Level.HARD, seed, strategy=NIM)
    finally:
        thinker.close()

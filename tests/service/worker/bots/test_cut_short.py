"""The count of searches that got too little time."""

import asyncio

from prometheus_client import REGISTRY

from ai import bots
from ai.levels import Level
from ai.observation import observe
from tests.support.in_process import open_table, signed_in


def counts(company):
    names = ("sobremesa_bot_searches_total", "sobremesa_bot_searches_cut_short_total")
    return [REGISTRY.get_sample_value(name, {"company": company}) or 0 for name in names]


async def test_searches_that_share_too_little_time_are_counted(service, monkeypatch):
    monkeypatch.setattr(bots, "choose_move", lambda seen, *_, **__: seen.legal_moves[0])
    table = await open_table(await signed_in(service), bots=(Level.RANDOM,), seed="0")
    seen = observe(table.rules, 2, table.options, table.state, [])
    thinker = service.new_jobs().bot_moves.thinker

    async def added_by(level, within, at_once):
        before = counts("people")
        await asyncio.gather(
            *(thinker.choose(seen, table.hosted.strategy, level, within) for _ in range(at_once))
        )
        return [now - then for now, then in zip(counts("people"), before, strict=True)]

    for_bots = counts("bots")
    assert await added_by(Level.EXPERT, within=600, at_once=8) == [8, 0]
    searches, cut_short = await added_by(Level.EXPERT, within=0, at_once=8)
    # Only the first and the last have nobody waiting behind them.
    assert (searches, cut_short >= 6) == (8, True)
    assert await added_by(Level.RANDOM, within=0, at_once=8) == [0, 0]
    assert counts("bots") == for_bots
    thinker.close()

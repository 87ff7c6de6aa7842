"""Trying again at the end of a very long game."""

import asyncio

import pytest

from ai.levels import Level
from engine.calabaza.options import DeckOptions, Options
from service.model.errors import FaultCode, ServiceError
from service.model.settings import Settings
from service.model.tables import log
from service.model.tables.setup import Setup
from service.pacing import Share
from service.process.wiring import open_service
from service.tables.play.moves import make_move
from tests.service.neighbours.test_shared_work import start
from tests.support.in_process import open_table, signed_in


async def longest_game(caller, service):
    """A finished game of 600 turns, with so few pumpkins that nobody can gather five."""
    options = {"calabaza": Options(deck=DeckOptions(1, 0, 0, 0, 0, 0, 0))}
    setup = Setup(5, (Level.RANDOM,) * 4, bot_delay_ms=60_000)
    opened = await caller.actions.seating.opening.create_table(
        caller, "calabaza", setup, options_by_game=options, seed="long"
    )

    def play_out(draft):
        while (seat := draft.table.to_act) is not None:
            move = draft.table.rules.legal_moves(draft.table.state)[0]
            make_move(draft, seat, move, by_bot=seat > 0)

    return (await service.committer.change(opened.table.id, play_out)).table


async def test_others_run_between_the_moves_that_are_copied(service, always_due, monkeypatch):
    ana = await signed_in(service)
    source = await longest_game(ana, service)
    ticks, ticks_at_moves, apply = [], [], source.rules.apply
    monkeypatch.setattr(
        type(source.rules),
        "apply",
        lambda _, *given: ticks_at_moves.append(len(ticks)) or apply(*given),
    )
    copying = start(Share(), ana.actions.coach.practising.practice_from(ana, source.id, 599))
    while not copying.done():
        ticks.append(await asyncio.sleep(0))

    table = copying.result().table
    assert len(set(ticks_at_moves)) == table.move_count == 599
    copied, original = [
        [entry.event for entry in await service.tables.entries(each, 0, each.version)]
        for each in (table, source)
    ]
    assert copied == original[: len(copied)]


async def test_one_commit_stores_more_events_than_lua_can_unpack(service):
    table = await open_table(await signed_in(service))
    events = [log.PlayerChanged(number) for number in range(9000)]
    table = (await service.committer.change(table.id, lambda draft: draft.emit(*events))).table
    stored = await service.tables.entries(table, table.version - len(events), table.version)
    assert [entry.event for entry in stored] == events


async def test_a_long_copy_takes_more_of_the_rate(shared_redis):
    async with open_service(Settings(practice_tables_per_minute=2), shared_redis.url) as service:
        ana = await signed_in(service)
        source = await longest_game(ana, service)
        await ana.actions.coach.practising.practice_from(ana, source.id, 599)
        with pytest.raises(ServiceError) as refused:
            await ana.actions.coach.practising.practice_from(ana, source.id, 0)
    assert refused.value.code is FaultCode.RATE_LIMITED

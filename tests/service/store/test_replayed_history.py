"""A game's own events are dropped only where a replay gives them again."""

import random

import pytest
from msgspec import msgpack

from ai.levels import Level
from engine.game import Step
from service.games.built_in import KUMBHA
from service.games.plug_ins import catalogue_of
from service.model.catalogue import HostedGame
from service.model.settings import Settings
from service.model.tables import log
from service.process.wiring import open_service
from service.store import keys
from service.store.redis import codec
from service.store.tables import replayed_history
from service.tables.play.absence import resign
from service.tables.play.moves import make_move
from tests.kinds.examples import EXAMPLES
from tests.support.in_process import open_table, signed_in


async def ended(service, game="kumbha", moves=10_000):
    """Plays at random with uneven times and some emotes, and resigns if the game goes on."""
    table = await open_table(await signed_in(service), game, seed="replay", bots=(Level.RANDOM,))
    dice = random.Random(0)

    def play(draft):
        while draft.table.is_open and draft.table.move_count < moves:
            draft.now += dice.choice((0, 900, 70_000, 3_000_000))
            seat, move = draft.table.to_act, dice.choice(table.rules.legal_moves(draft.table.state))
            make_move(draft, seat, move, by_bot=seat == 1)
            if dice.random() < 0.2:
                draft.emit(log.EmoteSent(0, log.Emote.WOW))
        if draft.table.is_open:
            resign(draft, 0)

    return await service.committer.change(table.id, play)


async def keeps_events(service, table):
    history = await service.connection.call("HGET", keys.table(table.id), "history")
    return not replayed_history.is_replayed(history)


async def stretches(service, table):
    entries, moves = service.tables.entries, service.tables.moves
    return (
        [await entries(table, after, after + 7) for after in range(table.version)],
        [await moves(table, after, min(after + 3, table.move_count)) for after in range(20)],
        await entries(table, 0, table.version),
        await moves(table, 0, table.move_count),
    )


@pytest.mark.parametrize("game", ["kumbha", "calabaza"])
@pytest.mark.parametrize("moves", [0, 1, 11, 10_000])
@pytest.mark.parametrize("chapter", [1, 6, 300])
async def test_every_stretch_reads_as_it_did(service, monkeypatch, game, moves, chapter):
    monkeypatch.setattr(replayed_history, "STEPS_IN_A_CHAPTER", chapter)
    snapshot = await ended(service, game, moves)
    before = await stretches(service, snapshot.table)
    assert await service.tables.compact(snapshot)
    assert not await keeps_events(service, snapshot.table)
    assert await stretches(service, snapshot.table) == before


@pytest.mark.parametrize("change", ["a later field", "a later part", "another seat"])
async def test_an_event_that_a_replay_does_not_give_is_kept(service, shared_redis, change):
    snapshot = await ended(service)
    table, key = snapshot.table, f"{keys.table(snapshot.table.id)}:log"
    entries = await service.tables.entries(table, 0, table.version)
    index = next(each.version - 1 for each in entries if each.move_number == 3)
    stored = msgpack.decode(shared_redis.command("LINDEX", key, index))
    if change == "a later part":
        stored.append("more")
    else:
        stored[2] |= {"shade": "gold"} if change == "a later field" else {"seat": 4}
    shared_redis.command("LSET", key, index, msgpack.encode(stored))
    before = await stretches(service, table)
    assert await service.tables.compact(snapshot)
    assert await keeps_events(service, table)
    assert await stretches(service, table) == before


async def test_a_plug_in_keeps_its_events(shared_redis):
    catalogue = catalogue_of([HostedGame(EXAMPLES["brisca"])])
    async with open_service(Settings(rate_limits=False), shared_redis.url, catalogue) as service:
        snapshot = await ended(service, "brisca")
        before = await stretches(service, snapshot.table)
        assert await service.tables.compact(snapshot)
        assert await keeps_events(service, snapshot.table)
        assert await stretches(service, snapshot.table) == before


async def test_rules_that_have_changed_give_a_fault_and_never_other_events(service, monkeypatch):
    snapshot = await ended(service)
    table, apply = snapshot.table, KUMBHA.rules.apply
    assert await service.tables.compact(snapshot)

    def apply_otherwise(*position):
        step = apply(*position)
        return Step(step.state, step.events[::-1], step.dealer)

    monkeypatch.setattr(KUMBHA.rules, "apply", apply_otherwise)
    for _ in range(2):
        with pytest.raises(codec.UnreadableRecordError, match="does not play"):
            await service.tables.entries(table, 0, 8)

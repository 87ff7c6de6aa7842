"""A worker that takes up a game where it left off plays as one that reads the whole log."""

import asyncio
import threading
from random import Random

import pytest

from ai import bots, warmup
from ai.budget import Budget
from ai.levels import Level
from ai.observation import observe
from service import pacing
from service.games.registry import default_catalogue
from service.model.catalogue import Catalogue
from service.model.settings import Settings
from service.model.tables.log import Emote
from service.process.wiring import open_service
from service.store import keys
from service.store.tables import table_codec
from service.tables.play import absence
from service.tables.play.moves import make_move
from service.tables.results.finishing import finish_by_forfeit
from service.worker.bots import thinking
from service.worker.bots.observing import EVENTS_KEPT, Observer
from tests.support.in_process import open_table, signed_in, working
from tests.third_game.serve import SWAP


@pytest.fixture
async def service(redis):
    catalogue = Catalogue([*default_catalogue(), SWAP])
    async with open_service(Settings(rate_limits=False), redis.url, catalogue) as opened:
        yield opened


@pytest.fixture
def decoded(monkeypatch):
    """The versions of the entries that are decoded."""
    versions, decode = [], table_codec.decode_entry

    def noting(data, game, version, before):
        versions.append(version)
        return decode(data, game, version, before)

    monkeypatch.setattr(table_codec, "decode_entry", noting)
    return versions


async def from_the_whole_log(service, table):
    entries = await service.tables.entries(table, 0, table.version)
    events = (entry.event for entry in entries if entry.is_of_the_game)
    return observe(table.rules, len(table.seats), table.options, table.state, events)


async def play(service, table, chance, moves=1):
    """Plays random moves for whoever is to act, each in a commit of its own."""

    def move(draft):
        chosen = chance.choice(draft.table.rules.legal_moves(draft.table.state))
        make_move(draft, draft.table.to_act, chosen, by_bot=True)

    for _ in range(moves):
        if table.is_open:
            table = (await service.committer.change(table.id, move)).table
    return table


async def game_under_way(service, moves, seed="a"):
    host = await signed_in(service)
    table = await open_table(host, "calabaza", 3, seed, bots=(Level.MEDIUM,) * 2)
    table = await play(service, table, Random(seed), moves)
    assert table.is_open
    return host, table


def save(redis, table):
    """Returns a function that undoes all later commits, as a failover to a late replica does."""
    key = keys.table(table.id)
    dumps = {name: redis.command("DUMP", name) for name in (key, f"{key}:log", f"{key}:moves")}

    def undo():
        for name, dump in dumps.items():
            redis.command("DEL", name)
            if dump:
                redis.command("RESTORE", name, 0, dump)

    return undo


class Evening:
    """One table after another, and the things that can happen between a worker's looks at them."""

    def __init__(self, service, redis, game, chance):
        self.service, self.redis, self.game, self.chance = service, redis, game, chance
        self.happenings = [self.move] * 12 + [self.others_move, self.emote, self.swap_a_seat]
        self.happenings += [self.save, self.fail_over, self.fail_over]
        self.upheavals = [self.take_back, self.rematch, self.erase_a_player]

    async def open(self):
        self.host, self.guest = [await signed_in(self.service) for _ in range(2)]
        seed = str(self.chance.random())
        table = await open_table(self.host, self.game, 3, seed, bots=(Level.MEDIUM,))
        self.go_to(
            await self.service.actions.seating.joining.join_table(self.guest, table.id, None)
        )

    def go_to(self, snapshot):
        self.table = snapshot.table
        self.undo = save(self.redis, self.table)

    async def go_on(self, step):
        happen = self.upheavals[step // 10 % 3] if step % 10 == 9 else None
        await (happen or self.chance.choice(self.happenings))()
        self.table = (await self.service.tables.load(self.table.id)).table
        if not self.table.is_open:
            await self.open()

    async def move(self):
        await play(self.service, self.table, self.chance)

    async def others_move(self):
        await play(self.service, self.table, self.chance, self.chance.randint(2, 12))

    async def emote(self):
        await self.service.actions.play.playing.send_emote(self.host, self.table.id, Emote.WOW)

    async def swap_a_seat(self):
        def swap(draft):
            seat = draft.table.seat_of(draft.table.host.id)
            if draft.table.seats[seat].bot:
                absence.reclaim(draft, seat)
            else:
                for _ in range(absence.MISSED_TURNS_BEFORE_TAKEOVER):
                    absence._time_out(draft, seat)

        await self.service.committer.change(self.table.id, swap)

    async def save(self):
        self.undo = save(self.redis, self.table)

    async def fail_over(self):
        self.undo()
        await play(self.service, self.table, self.chance, self.chance.randint(0, 6))

    async def finish(self):
        while self.table.is_open:
            self.table = await play(self.service, self.table, self.chance, 50)

    async def take_back(self):
        after_move = self.chance.randint(0, self.table.move_count)
        if sum(seat.is_human for seat in self.table.seats) > 1:
            await self.finish()
        practising = self.service.actions.coach.practising
        self.go_to(await practising.practice_from(self.host, self.table.id, after_move))

    async def rematch(self):
        await self.open()
        await self.finish()
        await self.service.actions.seating.rematches.rematch(self.host, self.table.id)
        self.go_to(await self.service.actions.seating.rematches.rematch(self.guest, self.table.id))

    async def erase_a_player(self):
        await self.service.actions.players.profiles.delete_my_data(self.guest)
        await self.save()


def answers(observation, strategy, seed):
    levels = (Level.EASY, Level.MEDIUM, Level.HARD)
    return [
        *(
            bots.think(observation, level, Budget(0, 20), seed, strategy=strategy).ranking
            for level in levels
        ),
        [strategy.explain(observation, move) for move in observation.legal_moves[:3]],
    ]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", ["calabaza", "kumbha", "swap"])
async def test_whatever_happens_a_bot_knows_and_answers_as_from_a_cold_start(
    service, redis, game, seed
):
    warmup.warm_up()
    evening = Evening(service, redis, game, Random(seed))
    # One forgets nothing, one must often evict, and one has room for no long game.
    observers = [Observer(service.tables, kept) for kept in (EVENTS_KEPT, 200, 40)]
    await evening.open()
    for step in range(90):
        await evening.go_on(step)
        table = evening.table
        cold = await from_the_whole_log(service, table)
        expected = answers(cold, table.hosted.strategy, step)
        for observer in observers:
            if evening.chance.random() < 0.8:
                warm = await observer.observe(table)
                assert warm == cold
                assert answers(warm, table.hosted.strategy, step) == expected


async def test_a_late_move_reads_only_what_is_new_to_its_seat(service, decoded):
    _, table = await game_under_way(service, 40)
    observer, looked_at = Observer(service.tables), {}
    for step in range(20):
        before, table = table, await play(service, table, Random(step))
        decoded.clear()
        await observer.observe(table)
        assert min(decoded) == looked_at.get(table.to_act, 1)
        # The commit that it read last is read again, and each read begins one entry early.
        looked_at[table.to_act] = before.version
    assert len(looked_at) == 3


async def test_a_log_that_took_another_turn_after_a_failover_is_read_afresh(service, redis):
    _, fork = await game_under_way(service, 20)
    observer, undo, seen = Observer(service.tables), save(redis, fork), set()
    for seed in range(12):
        undo()
        table = await play(service, fork, Random(seed), 6)
        observation = await observer.observe(table)
        assert observation == await from_the_whole_log(service, table)
        seen.add(observation.events)
    assert len(seen) > 3


async def test_a_slow_job_sees_the_table_as_it_read_it_even_once_that_is_compacted(service):
    _, table = await game_under_way(service, 10)
    observer, expected = Observer(service.tables), await from_the_whole_log(service, table)
    later = await play(service, table, Random(0))
    while later.to_act != table.to_act:
        later = await play(service, later, Random(0))
    await observer.observe(later)
    assert await observer.observe(table) == expected
    assert await service.tables.compact(await service.committer.change(table.id, finish_by_forfeit))
    assert [await observer.observe(table) for _ in range(2)] == [expected] * 2


async def test_it_holds_no_more_than_its_bound_and_nothing_that_a_seat_did_not_see(service):
    observer, host = Observer(service.tables, 300), await signed_in(service)
    for seed in "abcdefgh":
        table = await open_table(host, "kumbha", 3, seed, bots=(Level.MEDIUM,) * 2)
        for step in range(10):
            await observer.observe(table)
            table = await play(service, table, Random(step))
    kept = dict(observer._kept)
    assert 3 < len(kept) < 8 * 3
    assert sum(len(seen.events) for seen in kept.values()) < 300
    for (_, seat), seen in kept.items():
        assert all(event == event.seen_by(seat) for event in seen.events)
        assert [e.seat for e in seen.events if e.kind == "dealt" and e.goal] == [seat]


@pytest.mark.parametrize("fault", ["error", "overrun"])
async def test_a_search_that_fails_or_overruns_spoils_no_later_one(service, monkeypatch, fault):
    _, table = await game_under_way(service, 10)
    released, searches = threading.Event(), []

    def think(observation, level, seconds, strategy):
        searches.append(observation)
        if fault == "overrun":
            released.wait(60)
        answers(observation, strategy, 0)
        raise RuntimeError

    monkeypatch.setattr(bots, "choose_move", think)
    monkeypatch.setattr(bots, "heuristic_move", lambda seen, strategy: seen.legal_moves[0])
    monkeypatch.setattr(thinking, "OVERRUN_SECONDS", 0.01 if fault == "overrun" else 60)
    jobs, strategy = service.new_jobs(), table.hosted.strategy
    for step in range(40):
        warm = await jobs.bot_moves.observer.observe(table)
        if step < 10:
            await jobs.bot_moves.thinker.choose(warm, strategy, Level.MEDIUM, 0)
        elif step == 20:
            released.set()
        cold = await from_the_whole_log(service, table)
        assert (warm, answers(warm, strategy, step)) == (cold, answers(cold, strategy, step))
        table = await play(service, table, Random(step))
    jobs.bot_moves.thinker.close()
    assert searches


async def test_others_run_while_a_worker_takes_up_a_long_game(service, decoded, monkeypatch):
    monkeypatch.setattr(warmup, "warm_up", lambda games: None)
    monkeypatch.setattr(pacing, "SLICE_SECONDS", -1)
    _, table = await game_under_way(service, 70)
    while table.must_decide(table.to_act):
        table = await play(service, table, Random(0))
    assert table.is_attended
    assert table.version > 200
    progress = set()

    async def look_on():
        while len(decoded) < table.version:
            progress.add(len(decoded))
            await asyncio.sleep(0)

    decoded.clear()
    pacing.start_pacing(rests=False)
    try:
        async with working(service), asyncio.timeout(60):
            await look_on()
    finally:
        asyncio.get_running_loop().set_task_factory(None)
    assert {100, 200} <= progress

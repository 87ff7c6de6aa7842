"""Erasing and renaming reach every table whatever races them, or say that they did not."""

import asyncio
import secrets
from contextlib import suppress
from functools import partial

import pytest

from ai.levels import Level
from service.actions.bundle import ApiCaller
from service.model.errors import ServiceError
from service.model.players.identity import BACKEND_ISSUER, Identity
from service.model.tables import log
from service.model.tables.setup import Visibility
from service.model.tables.table import Snapshot
from service.model.work import WorkKind
from service.store import keys
from service.store.redis import codec
from service.tables.draft import MAX_REPEATABLE_CHANGES
from service.worker.results.rating import RatingJob
from tests.support.in_process import open_table, signed_in, table_when, work_done, working

PUBLIC = {"visibility": Visibility.PUBLIC}


class Steps:
    """Runs one action, and lets another run in full just before its nth call to Redis."""

    def __init__(self, service, monkeypatch):
        self.service, self.table_ids, self._task = service, set(), None
        for method in ("call", "run"):
            real = getattr(service.connection, method)
            monkeypatch.setattr(service.connection, method, partial(self._step, real))
        commit = service.tables.commit

        async def noting_the_table(change):
            self.table_ids.add(change.table.id)
            return await commit(change)

        monkeypatch.setattr(service.tables, "commit", noting_the_table)

    async def _step(self, real, *arguments, **options):
        if self._task is asyncio.current_task():
            self._left -= 1
            if self._left == -1:
                await asyncio.create_task(self._other())
        return await real(*arguments, **options)

    async def interrupt(self, action, step, other):
        """Tells whether the action had that many steps."""
        self._task, self._left, self._other = asyncio.current_task(), step, other
        self.table_ids.clear()
        try:
            await action()
        except ServiceError as error:
            if error.code not in ("UNAUTHENTICATED", "NOT_ALLOWED", "NOT_FOUND"):
                raise
        self._task = None
        return self._left < 0

    async def stored(self):
        """The records of all the tables that were written to, as Redis holds them."""
        loaded = await self.service.tables.load_many(self.table_ids)
        return b"".join(snapshot.stored for snapshot in loaded.values() if snapshot)


def again(caller):
    """The same player's next request."""
    return ApiCaller(caller.actions, caller.token, None, "test")


async def finished_between(ana, bo, **setup):
    table = await open_table(bo, **setup)
    await ana.actions.seating.joining.join_table(again(ana), table.id, None)
    await ana.actions.play.playing.resign(bo, table.id)
    return table.id


async def join(ana, bo):
    table = await open_table(bo, seats=3, **PUBLIC)
    return lambda: ana.actions.seating.joining.join_table(ana, table.id, None)


async def create(ana, _):
    return lambda: open_table(ana, **PUBLIC)


async def create_for_bots(ana, _):
    return lambda: open_table(ana, bots=(Level.RANDOM,) * 2, bot_delay_ms=60_000)


async def quick_match(ana, _):
    seconds = 100 + secrets.randbelow(1_000_000)
    return lambda: ana.actions.matchmaking.quick_match.find_seat(
        ana, "kumbha", 2, turn_seconds=seconds
    )


async def quick_match_with_company(ana, bo):
    seconds = 100 + secrets.randbelow(1_000_000)
    find = partial(ana.actions.matchmaking.quick_match.find_seat, game_key="kumbha", seats=2)
    await find(bo, turn_seconds=seconds)
    return lambda: find(ana, turn_seconds=seconds)


async def ask_for_rematch(ana, bo):
    table_id = await finished_between(ana, bo)
    return lambda: ana.actions.seating.rematches.rematch(ana, table_id)


async def accept_rematch(ana, bo):
    table_id = await finished_between(ana, bo)
    await bo.actions.seating.rematches.rematch(bo, table_id)
    return lambda: ana.actions.seating.rematches.rematch(ana, table_id)


async def be_offered_rematch(ana, bo):
    table_id = await finished_between(ana, bo)
    return lambda: bo.actions.seating.rematches.rematch(bo, table_id)


async def be_invited(ana, bo):
    table, player_id = await open_table(bo), (await again(ana).account()).id
    return lambda: bo.actions.seating.inviting.invite_players(bo, table.id, [player_id])


async def accept_invitation(ana, bo):
    table, player_id = await open_table(bo), (await again(ana).account()).id
    await bo.actions.seating.inviting.invite_players(bo, table.id, [player_id])
    return lambda: ana.actions.seating.joining.join_table(ana, table.id, None)


async def rename(ana, _):
    await open_table(again(ana))
    return lambda: ana.actions.players.profiles.rename(ana, "Secret too")


WAYS_IN = [
    join,
    create,
    create_for_bots,
    quick_match,
    quick_match_with_company,
    ask_for_rematch,
    accept_rematch,
    be_offered_rematch,
    be_invited,
    accept_invitation,
    rename,
]


async def each_race(service, monkeypatch, way_in, change):
    """Races the two at every step of each. Gives the player and their tables' records."""
    steps = Steps(service, monkeypatch)
    for change_interrupts in (True, False):
        for step in range(100):
            ana, bo = await signed_in(service, "Secret"), await signed_in(service, "Bo")
            person = (await again(ana).account()).person
            action, other = await way_in(ana, bo), partial(change, again(ana))

            async def unless_refused(action=action):
                with suppress(ServiceError):
                    await action()

            pair = (action, other) if change_interrupts else (other, unless_refused)
            if not await steps.interrupt(pair[0], step, pair[1]):
                assert step > 3
                break
            yield person, await steps.stored()


@pytest.mark.parametrize("way_in", WAYS_IN)
async def test_no_race_leaves_an_erased_player_at_a_table(quiet, monkeypatch, way_in):
    erase = quiet.actions.players.profiles.delete_my_data
    async for person, stored in each_race(quiet, monkeypatch, way_in, erase):
        assert b"Secret" not in stored
        assert person.id.encode() not in stored
        hash_key = keys.player(person.id)
        own_keys = [hash_key, *(f"{hash_key}:{each}" for each in ("tables", "open", "arrivals"))]
        assert not await quiet.connection.call("EXISTS", *own_keys)


@pytest.mark.parametrize("way_in", WAYS_IN)
async def test_no_race_leaves_an_old_name_at_a_table(service, monkeypatch, way_in):
    change = partial(service.actions.players.profiles.rename, name="Newer")
    async for person, stored in each_race(service, monkeypatch, way_in, change):
        name = (await service.players.find(person.id)).name
        assert name != "Secret"
        assert stored.count(codec.pack(name)) == stored.count(b"\xa4name") - stored.count(b"\xa2Bo")


async def test_a_rating_that_is_applied_during_an_erasure_does_not_stay(quiet):
    ana, bo = await signed_in(quiet), await signed_in(quiet, "Bo")
    player_ids = [(await player.account()).id for player in (ana, bo)]
    as_read = (await quiet.tables.load(await finished_between(ana, bo, rated=True))).table
    await quiet.actions.players.profiles.delete_my_data(ana)
    await RatingJob(quiet.ratings, quiet.seasons, quiet.committer, quiet.settings).run(
        None, Snapshot(as_read, b"", frozenset())
    )
    assert [bool(each) for each in await quiet.ratings.read("kumbha", player_ids)] == [False, True]


@pytest.mark.parametrize("is_blocked", [False, True])
async def test_no_key_or_value_names_an_erased_player(quiet, deployment, is_blocked):
    actions, identity = quiet.actions, Identity(BACKEND_ISSUER, "their-own-id")
    token, person = await actions.players.identities.sign_in(identity, "Secret")
    ana, bo = ApiCaller(actions, token, None, "test"), await signed_in(quiet, "Bo")
    bo_id = (await bo.account()).id
    async with working(quiet):
        table_id = await finished_between(ana, bo, rated=True)
        await table_when(quiet, table_id, lambda table: not table.awaits_ratings)
        await work_done(quiet, table_id, WorkKind.CONCLUDE)
    await actions.seating.inviting.invite_players(bo, (await open_table(bo)).id, [person.id])
    await actions.safety.contacts.block(ana, bo_id)
    holding_the_block = set()
    if is_blocked:
        await actions.safety.contacts.block(bo, person.id)
        holding_the_block = {
            f"{keys.identity(identity.digest)}:former",
            f"{keys.player(person.id)}:held-blocks",
            f"{keys.player(bo_id)}:blocks",
        }

    await actions.players.profiles.delete_my_data(ana)
    for server in deployment.servers:
        server.command("CONFIG", "SET", "rdbcompression", "no")
        for key in server.command("KEYS", "*"):
            held = key + (server.command("DUMP", key) or b"")
            ids = () if key.decode() in holding_the_block else (person.id, identity.digest)
            for trace in (person.name, identity.subject, *ids):
                assert trace.encode() not in held, key


async def test_a_seat_kept_at_a_cancelled_rematch_is_erased_too(service):
    ana, bo = await signed_in(service), await signed_in(service, "Bo")
    ana_id, old_id = (await ana.account()).id, await finished_between(ana, bo)
    cancelled = (await service.actions.seating.rematches.rematch(bo, old_id)).table.id
    await service.actions.seating.hosting.cancel_table(bo, cancelled)
    offered = (await service.actions.seating.rematches.rematch(bo, old_id)).table.id
    await service.actions.players.profiles.delete_my_data(ana)
    for table_id in (old_id, cancelled, offered):
        assert ana_id.encode() not in (await service.tables.load(table_id)).stored


@pytest.mark.parametrize("record", [b"damaged", codec.pack([99, "table", {}])])
async def test_an_unreadable_table_is_owned_up_to_and_a_retry_finishes(service, record):
    ana, profiles = await signed_in(service, "Secret"), service.actions.players.profiles
    sound, unreadable = await open_table(ana), await open_table(ana)
    key, was = keys.table(unreadable.id), (await service.tables.load(unreadable.id)).stored
    await service.connection.call("HSET", key, "record", record)

    with pytest.raises(ServiceError, match=r"UNAVAILABLE: accounts\.erasure_incomplete"):
        await profiles.delete_my_data(again(ana))
    assert b"Secret" not in (await service.tables.load(sound.id)).stored
    for refused in (open_table(again(ana)), profiles.rename(again(ana), "Eva")):
        with pytest.raises(ServiceError, match=r"NOT_ALLOWED: accounts\.being_erased"):
            await refused

    await service.connection.call("HSET", key, "record", was)
    await profiles.delete_my_data(again(ana))
    assert b"Secret" not in (await service.tables.load(unreadable.id)).stored
    assert await service.players.authenticate(ana.token) is None


async def test_an_operators_rename_owns_up_to_a_table_that_needs_another_node(service):
    ana, profiles = await signed_in(service), service.actions.players.profiles
    table = await open_table(ana)
    key, was = keys.table(table.id), (await service.tables.load(table.id)).stored
    await service.connection.call("HSET", key, "record", codec.pack([99, "table", {}]))
    with pytest.raises(ServiceError, match=r"UNAVAILABLE: accounts\.rename_incomplete"):
        await profiles.rename_player(table.host.id, "Eva")
    await service.connection.call("HSET", key, "record", was)
    await profiles.rename_player(table.host.id, "Eva")
    assert (await service.tables.load(table.id)).table.host.name == "Eva"


async def test_a_full_log_does_not_shield_a_name_from_the_operator(service):
    ana = await signed_in(service, "Rude")
    table = await open_table(ana)

    def fill(draft):
        draft.update(repeatable_changes=MAX_REPEATABLE_CHANGES)
        draft.emit(log.PlayerChanged(None))

    await service.committer.change(table.id, fill)
    await service.actions.players.profiles.rename_player(table.host.id, "Polite")
    assert b"Rude" not in (await service.tables.load(table.id)).stored

"""The indexes that keep a search's cost from growing with the service give what a scan would."""

import asyncio
import itertools
import random

import pytest

from ai.levels import Level
from service.actions.seating import my_tables
from service.actions.seating.my_tables import MyTablesFilter
from service.model import ids
from service.model.players.player import Person
from service.model.safety.bans import Ban
from service.model.tables.table import Status
from service.store import keys
from service.store.operator.table_index import Place, Shelf, TableIndex, shelf_key
from service.store.players import name_index
from service.store.seating.lobby import Kinds, Listing
from tests.support.in_process import do_chores, open_table, signed_in


@pytest.fixture
def service(quiet):
    return quiet


async def named(service, name):
    person = Person(ids.new_player_id(), name)
    await service.players.create(person, ids.new_token(person.id))
    return person.id


async def found(service, part, is_banned=None, first=20):
    player_ids, after = [], None
    while True:
        page = await service.players.names.search(part, is_banned, first, after)
        assert len(page.items) <= first
        player_ids += page.items
        if (after := page.next_cursor) is None:
            return sorted(player_ids)


async def every_listed_name(service):
    sets = (service.connection.call("SMEMBERS", keys.names(number)) for number in range(1024))
    return [member[27:].decode() for each in await asyncio.gather(*sets) for member in each]


@pytest.mark.parametrize("calls", [2, 100])
async def test_pages_of_a_search_give_each_player_once(service, monkeypatch, calls):
    monkeypatch.setattr(name_index, "_CALLS_A_PAGE", calls)
    wanted = sorted(await asyncio.gather(*(named(service, f"Begoña {n}") for n in range(150))))
    others = await asyncio.gather(*(named(service, "Ana") for _ in range(50)))
    for first in (1, 7, 150, 1000):
        assert await found(service, " BEGONA ", first=first) == wanted
    assert await found(service, "") == sorted(wanted + others)


async def test_a_search_takes_every_character_as_it_is(service):
    names = ("a*b", "a?b", "a[x]b", "a\\b", "axb", "!b", "p_b 🎃")
    player_ids = [await named(service, name) for name in names]
    for name, player_id in zip(names, player_ids, strict=True):
        assert await found(service, name) == [player_id]
    assert await found(service, player_ids[0][2:12]) == []


async def test_the_names_follow_renames_bans_and_erasure(service):
    player_id = await named(service, "Ana")
    await asyncio.gather(*(service.players.rename(player_id, f"Bo {n}") for n in range(9)))
    assert await every_listed_name(service) == [
        (await service.players.find(player_id)).name.lower()
    ]
    await service.bans.add(player_id, Ban(0, None))
    assert [await found(service, "bo", each) for each in (True, False)] == [[player_id], []]
    await service.bans.lift(player_id)
    assert [await found(service, "bo", each) for each in (True, False)] == [[], [player_id]]
    erasing = service.actions.players.profiles.erase_player(player_id)
    await asyncio.gather(erasing, service.players.rename(player_id, "Carmen"))
    assert await every_listed_name(service) == []


async def test_a_worker_unlists_the_name_of_a_player_whose_erasure_was_cut_off(service):
    player_id = await named(service, "Ana")
    await service.connection.call("DEL", keys.player(player_id))
    await service.players.lapses.look_in(player_id, 0)
    await do_chores(service)
    assert await every_listed_name(service) == []


async def test_a_worker_lists_the_names_that_an_earlier_release_stored(service):
    player_id = await named(service, "Ana")
    await service.connection.call("DEL", *map(keys.names, range(1024)))
    await do_chores(service)
    assert await found(service, "ana") == [player_id]


@pytest.mark.parametrize("is_from_an_earlier_release", [False, True])
async def test_the_lobby_gives_the_newest_of_any_kinds(service, is_from_an_earlier_release):
    dice = random.Random(0)
    choices = ("brisca", "brisca2"), (2, 20), (False, True), (None, 10, 60)
    listings = [
        Listing(dice.randrange(50), ids.new_table_id(), *map(dice.choice, choices))
        for _ in range(120)
    ]
    await asyncio.gather(*(service.lobby.add("waiting", each) for each in listings))
    for _ in range(20):
        await service.lobby.remove("waiting", listings.pop())
    if is_from_an_earlier_release:
        await service.connection.call("DEL", keys.lobby_by_kind("waiting"))
    listings.sort(reverse=True)
    filters = (None, "brisca", "kumbha"), (None, 2), (None, False, True), (None, False, True)
    for kinds in itertools.starmap(Kinds, itertools.product(*filters)):
        for start in (0, 40):
            expected = [
                each
                for each in listings[start:]
                for own in [(each.game, each.seats, each.rated, each.clock_seconds is not None)]
                if all(wish in (None, fact) for wish, fact in zip(kinds, own, strict=True))
            ]
            before = listings[start - 1].place if start else None
            assert await service.lobby.newest_first("waiting", before, 9, kinds) == expected[:9]


@pytest.mark.parametrize("newest_first", [False, True])
async def test_the_operators_list_is_in_order_when_one_partition_has_most(service, newest_first):
    dice = random.Random(0)
    places = [Place(dice.randrange(60), ids.new_table_id()) for _ in range(200)]
    shelves = [Shelf.OPEN, Shelf.FINISHED]
    for place in places:
        key = shelf_key(dice.choice(shelves), dice.choice((3, 3, 3, dice.randrange(64))))
        await service.connection.call("ZADD", key, *place)
    places.sort(reverse=newest_first)
    for start, count in ((0, 21), (30, 101), (190, 21)):
        after = places[start - 1] if start else None
        index = TableIndex(service.connection)
        entries = await index.read(shelves, after, count, newest_first=newest_first)
        assert [entry.place for entry in entries] == places[start : start + count]


async def test_my_tables_of_a_rare_kind_are_found_without_reading_the_rest(service, monkeypatch):
    monkeypatch.setattr(my_tables, "_MAX_LOADS", 12)
    ana, tables = await signed_in(service), []
    for number in range(40):
        table = await open_table(ana, "kumbha" if number % 13 else "calabaza", bots=(Level.EASY,))
        if number % 17:
            table = (await service.actions.play.playing.resign(ana, table.id)).table
            await service.actions.results.scorekeeping.count_table(table)
        tables.insert(0, table)
    load_many, loaded = service.tables.load_many, []

    def counted(table_ids):
        loaded.extend(listed := list(table_ids))
        return load_many(listed)

    monkeypatch.setattr(service.tables, "load_many", counted)
    not_finished = frozenset({Status.PLAYING, Status.ABANDONED})
    for wanted in (MyTablesFilter(game="calabaza"), MyTablesFilter(not_finished)):
        shown, after = [], None
        loaded.clear()
        while not shown or after:
            page = await service.actions.seating.my_tables.browse(ana, wanted, 2, after)
            shown, after = shown + [each.table.id for each in page.items], page.next_cursor
        assert shown == [each.id for each in tables if wanted.allows(each, each.host.id)]
        assert len(loaded) < 25

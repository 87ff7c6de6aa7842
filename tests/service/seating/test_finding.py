"""The lobby, quick match and a player's own tables, on a Redis that holds no other tables."""

from contextlib import ExitStack
from functools import partial

import pytest

from service.model.settings import Settings
from service.model.tables.table import Status
from service.process.wiring import open_service
from service.store import keys
from service.store.seating.lobby import Listing
from tests.support.backstage import all_at_once, rewind
from tests.support.client import Client, FaultError, play, seat_all
from tests.support.processes import Node
from tests.support.redis_server import RedisServer

PAGE = "{ tables { id } nextCursor }"
LOBBY = f"""query($filter: LobbyFilterInput, $first: Int! = 20, $after: String) {{
    lobby(filter: $filter, first: $first, after: $after) {PAGE} }}"""
MINE = LOBBY.replace("LobbyFilter", "MyTablesFilter").replace("lobby", "myTables")


@pytest.fixture(scope="module")
def own_redis():
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="module")
def own_node(own_redis):
    settings = {"rate_limits": "off", "quick_match_wait_seconds": 600, "max_open_tables": 8}
    with Node(own_redis.url, **settings) as running:
        yield running


@pytest.fixture
def guest(own_redis, own_node, http):
    own_redis.command("FLUSHALL")
    return lambda: Client(own_node, http).sign_in()


def listed(client, query, first=20, **wanted):
    ids, after = [], None
    while True:
        page = client.query(query, filter=wanted, first=first, after=after)
        assert len(page["tables"]) <= first
        ids += [table["id"] for table in page["tables"]]
        if (after := page["nextCursor"]) is None:
            return ids


def test_the_lobby_lists_public_tables_by_filter_and_page(guest):
    ana = guest()
    public = partial(ana.create, visibility="PUBLIC")
    plain, big, timed = public()["id"], public(seats=4)["id"], public(turnSeconds=60)["id"]
    rated = public("CALABAZA", rated=True)["id"]
    running = public(bots=["EASY"])["id"]
    ana.create()
    ana.create(visibility="PRIVATE")

    everything = listed(ana, LOBBY)
    assert sorted(everything) == sorted([rated, timed, big, plain])
    assert listed(ana, LOBBY, first=1) == listed(ana, LOBBY, first=3) == everything
    assert listed(ana, LOBBY, game="CALABAZA") == listed(ana, LOBBY, rated=True) == [rated]
    assert listed(ana, LOBBY, seats=4) == [big]
    assert listed(ana, LOBBY, timed=True) == [timed]
    assert listed(ana, LOBBY, status="PLAYING") == [running]

    guest().do("joinTable", tableId=plain)
    ana.do("cancelTable", tableId=big)
    ana.do("resign", tableId=running)
    assert sorted(listed(ana, LOBBY)) == sorted([rated, timed])
    assert listed(ana, LOBBY, status="PLAYING") == [plain]


def test_the_lobby_skips_and_drops_an_entry_whose_table_never_came(guest, own_redis):
    ana = guest()
    table_id = ana.create(visibility="PUBLIC")["id"]
    dangling = Listing(1, "t_" + "a" * 24, "kumbha", 2, False, None)
    own_redis.command("ZADD", keys.lobby(Status.WAITING), 0, dangling.member)
    assert listed(ana, LOBBY) == [table_id]
    assert own_redis.command("ZCARD", keys.lobby(Status.WAITING)) == 1


def test_the_lobby_subscription_follows_tables_in_and_out(guest):
    ana = guest()
    text = "subscription { lobbyUpdates { tables { id seats { player { id } } } } }"
    with guest().subscribe(text) as updates:
        assert updates.next()["tables"] == []
        table_id = ana.create(seats=3, visibility="PUBLIC")["id"]
        assert [table["id"] for table in updates.next()["tables"]] == [table_id]
        guest().do("joinTable", tableId=table_id)
        assert updates.next()["tables"][0]["seats"][1]["player"]
        ana.do("startTable", tableId=table_id)
        assert updates.next()["tables"] == []


def test_each_lobby_watcher_sees_a_table_as_their_own_self(own_redis, http):
    text = "subscription { lobbyUpdates { tables { mySeat isHost inviteCode seats { name } } } }"
    with Node(own_redis.url, bots=False) as node, ExitStack() as stack:
        ana, bo, stranger = (Client(node, http).sign_in() for _ in range(3))
        watchers = [stranger, ana, Client(node, http), bo, stranger.on(language="es")]
        streams = [stack.enter_context(watcher.subscribe(text)) for watcher in watchers]
        assert [updates.next()["tables"] for updates in streams] == [[]] * len(streams)
        table_id = ana.create(seats=3, visibility="PUBLIC")["id"]
        bo.do("joinTable", tableId=table_id)
        for watcher, updates in zip(watchers, streams, strict=True):
            own = watcher.table(table_id, "mySeat isHost inviteCode seats { name }")
            page = updates.until(lambda page, own=own: page["tables"][0]["seats"] == own["seats"])
            assert page["tables"] == [own]


def test_quick_match_pairs_off_those_who_ask_at_once(guest):
    players = [guest() for _ in range(12)]
    tables = all_at_once([partial(p.do, "quickMatch", game="KUMBHA", seats=3) for p in players])
    table_ids = {table["id"] for table in tables}
    assert len(table_ids) == 4
    assert {players[0].table(table_id)["status"] for table_id in table_ids} == {"PLAYING"}


def test_a_repeated_quick_match_gives_the_same_table(guest):
    ana = guest()
    table = ana.do("quickMatch", game="KUMBHA", requestId="q")
    assert ana.do("quickMatch", game="KUMBHA")["id"] == table["id"]
    assert guest().do("quickMatch", game="KUMBHA")["status"] == "PLAYING"
    assert ana.do("quickMatch", game="KUMBHA", requestId="q")["id"] == table["id"]
    assert ana.refusal("quickMatch", game="CALABAZA", requestId="q")["field"] == "requestId"
    assert ana.do("quickMatch", game="KUMBHA", requestId="another")["id"] != table["id"]


def test_quick_match_joins_only_a_like_table_that_is_sure_to_start(guest):
    public = partial(guest().create, visibility="PUBLIC")
    unlike = [
        public(seats=3),
        public(seed="known"),
        public(rated=True),
        public(turnSeconds=30),
        public(kumbha={"palette": "XENO"}),
    ]
    fitting = public()
    assert guest().do("quickMatch", game="KUMBHA")["id"] == fitting["id"]
    opened = [guest().do("quickMatch", game="KUMBHA", seats=seats) for seats in (2, 3)]
    assert all(table["isHost"] and table["startsAt"] for table in opened)
    assert not {table["id"] for table in opened} & {table["id"] for table in unlike}


def test_quick_match_fills_with_bots_after_the_wait(spectator):
    ana = spectator.sign_in()
    table = ana.do("quickMatch", game="CALABAZA", seats=5, fillWith="EASY")
    started = ana.wait_for(table["id"], lambda t: t["status"] == "PLAYING")
    assert [seat["bot"] for seat in started["seats"] if not seat["player"]] == ["EASY"] * 4


def test_my_tables_are_listed_latest_first_by_filter_and_page(guest):
    ana, bo = guest(), guest()
    waiting = ana.create()["id"]
    solo = ana.create("CALABAZA", 1)["id"]
    theirs = seat_all([bo, ana])
    if not bo.table(theirs)["isMyTurn"]:
        play([bo, ana], theirs, moves=1)
    finished = ana.do("resign", tableId=seat_all([ana, bo]))["id"]
    ana.do("leaveTable", tableId=ana.do("joinTable", tableId=bo.create(seats=3)["id"])["id"])

    assert listed(ana, MINE) == listed(ana, MINE, first=1) == [finished, theirs, solo, waiting]
    assert listed(ana, MINE, myTurn=True) == listed(ana, MINE, game="CALABAZA") == [solo]
    assert listed(ana, MINE, statuses=["WAITING", "PLAYING"]) == [theirs, solo, waiting]
    assert listed(ana, MINE, statuses=["FINISHED"]) == [finished]


def test_open_tables_are_limited_and_ended_ones_do_not_count(guest):
    ana = guest()
    tables = [ana.create() for _ in range(8)]
    assert ana.refusal("createTable", game="KUMBHA", seats=2)["code"] == "LIMIT_REACHED"
    other = guest().create()
    refused = ana.mutate("joinTable", tableId=other["id"])
    assert (refused["error"]["code"], refused["table"]["mySeat"]) == ("LIMIT_REACHED", None)
    ana.do("cancelTable", tableId=tables[0]["id"])
    assert ana.do("joinTable", tableId=other["id"])["mySeat"] == 1


def test_overlapping_retries_of_a_quick_match_take_one_seat(guest):
    for _ in range(3):
        guest().create(visibility="PUBLIC")
    ana = guest()
    all_at_once([partial(ana.do, "quickMatch", game="KUMBHA", requestId="q")] * 6)
    assert len(listed(ana, MINE)) == 1


async def test_quick_match_passes_over_an_absent_host_and_a_damaged_table(guest, own_redis):
    host = guest()
    stale, damaged = [host.create(visibility="PUBLIC")["id"] for _ in range(2)]
    own_redis.command("RPOP", f"{keys.table(damaged)}:log")
    async with open_service(Settings(), own_redis.url) as service:
        await rewind(service, stale, 3600)
    ana = guest()
    ana.do("leaveTable", tableId=(opened := ana.do("quickMatch", game="KUMBHA"))["id"])
    assert opened["id"] not in (stale, damaged)

    with host.follow(stale) as updates:
        updates.next()
        assert ana.do("quickMatch", game="KUMBHA")["id"] == stale
    with pytest.raises(FaultError, match="not complete: 1 of"):
        host.query("mutation { deleteMyData { done } }")
    assert ana.table(stale)["seats"][0]["player"] is None


def test_a_lobby_subscriber_is_never_sent_an_older_table_than_it_had(own_redis, guest, http):
    players = [guest(), guest()]
    table_id = seat_all(players, visibility="PUBLIC")
    text = "subscription { lobbyUpdates(filter: {status: PLAYING}) { tables { moveCount } } }"
    with Node(own_redis.url, bots=False, heartbeat_seconds=0.2) as node:
        watcher = Client(node, http)
        with watcher.subscribe(text) as early:
            early.next()
            play(players, table_id, moves=1)
            early.next()
            play(players, table_id, moves=2)
            with watcher.subscribe(text) as late:
                assert late.next()["tables"] == [{"moveCount": 3}]
                play(players, table_id, moves=1)
                assert late.next()["tables"] == [{"moveCount": 4}]

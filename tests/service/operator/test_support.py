import asyncio
import json
from random import Random

import pytest
from msgspec.structs import replace

from service.actions.operator.table_lists import TableFilter
from service.actions.upkeep import index_walks
from service.model.errors import ServiceError
from service.model.tables.table import Status
from service.process.wiring.operator import operator_actions
from service.store import keys
from service.store.operator.table_index import Shelf, shelf_key
from service.store.tables.table_codec import encode_table
from tests.support.client import play, seat_all
from tests.support.processes import printed_by
from tests.support.rest import Rest
from tests.support.twins import twin_state


def ids_of(tables):
    return [table.get("id") or table["tableId"] for table in tables]


def listed(operator, among, first=100, **query):
    return [t for t in ids_of(operator.walk("/tables", "tables", first, **query)) if t in among]


def one_of_each_status(ana, bo):
    waiting = ana.create(visibility="PRIVATE")["id"]
    playing = seat_all([ana, bo], "CALABAZA", visibility="PRIVATE")
    finished = ana.do("resign", tableId=seat_all([ana, bo]))["id"]
    abandoned = ana.do("cancelTable", tableId=ana.create()["id"])["id"]
    return [abandoned, finished, playing, waiting]


def test_all_tables_are_listed_newest_first_and_filtered(operator, guest, other_node):
    ana, bo = guest().on(other_node), guest()
    ours = one_of_each_status(ana, bo)

    assert ids_of(operator.get("/tables", first=4)["tables"]) == ours
    assert listed(operator, ours, first=3) == ours
    for table_id, status in zip(ours, ("ABANDONED", "FINISHED", "PLAYING", "WAITING"), strict=True):
        assert listed(operator, ours, status=status) == [table_id]
    assert listed(operator, ours, game="CALABAZA") == [ours[2]]
    assert ids_of(operator.walk("/tables", "tables", 1, playerId=bo.id)) == ours[1:3]
    assert operator.problem("GET", "/tables", after="x")["field"] == "after"
    assert operator.problem("GET", "/tables", first=101)["field"] == "first"


async def test_tables_of_one_millisecond_are_each_listed_once(operator, service, guest):
    ana = guest()
    ours = [ana.do("cancelTable", tableId=ana.create()["id"])["id"] for _ in range(5)]
    now = service.clock.now()
    for table_id in ours:
        key = shelf_key(Shelf.ABANDONED, keys.partition_of(table_id))
        await service.connection.call("ZADD", key, now, table_id)
    assert listed(operator, ours, first=2, status="ABANDONED") == sorted(ours, reverse=True)


async def test_a_list_waits_until_tables_that_no_commit_listed_are_found(
    operator, service, guest, monkeypatch
):
    ours = one_of_each_status(guest(), guest())
    operator.get("/tables")
    for table_id in ours:
        for shelf in Shelf:
            await service.connection.call(
                "ZREM", shelf_key(shelf, keys.partition_of(table_id)), table_id
            )
    assert listed(operator, ours) == []

    await service.connection.call("DEL", keys.operator("index-walk"))
    monkeypatch.setattr(index_walks, "_LONGEST_WAIT_SECONDS", -1)
    lists, refusals = operator_actions(service).table_lists, []
    for _ in range(100):
        try:
            page = await lists.browse(TableFilter(), 4, None)
            break
        except ServiceError as error:
            refusals.append(str(error))
    assert set(refusals) == {"UNAVAILABLE: operator.indexing"}
    assert [snapshot.table.id for snapshot in page.items] == ours
    key = shelf_key(Shelf.FINISHED, keys.partition_of(ours[1]))
    assert await service.connection.call("ZSCORE", key, ours[1])


async def test_a_table_that_ended_unlisted_or_expired_leaves_the_open_list(
    operator, service, guest
):
    ana = guest()
    ended, gone = ana.do("cancelTable", tableId=ana.create()["id"])["id"], "t_" + "a" * 24
    for table_id in (ended, gone):
        key = shelf_key(Shelf.OPEN, keys.partition_of(table_id))
        await service.connection.call("ZADD", key, service.clock.now(), table_id)

    assert listed(operator, [ended, gone]) == [ended]
    for table_id in (ended, gone):
        key = shelf_key(Shelf.OPEN, keys.partition_of(table_id))
        assert await service.connection.call("ZSCORE", key, table_id) is None


def test_ending_a_table_tells_its_players_and_changes_no_rating(operator, receiver):
    ana, bo = operator.user(), operator.user()
    table_id = operator.pair([ana, bo], rated=True)["id"]
    with ana.follow(table_id) as updates:
        updates.next()
        ended = operator.post(f"/tables/{table_id}/end")
        update = updates.until(lambda update: update["table"]["status"] == "ABANDONED")

    assert update["events"][-1]["text"] == "The service's operator ended this table."
    assert (ended["endedByOperator"], ended["seed"], ended["result"]) == (True, None, None)
    assert operator.post(f"/tables/{table_id}/end")["version"] == ended["version"]
    assert receiver.wait_for("game.ended", tableId=table_id)["status"] == "ABANDONED"
    assert operator.get(f"/players/{ana.id}")["ratings"] == []

    finished = ana.do("resign", tableId=operator.pair([ana, bo])["id"])["id"]
    assert operator.problem("POST", f"/tables/{finished}/end")["code"] == "WRONG_STATUS"
    assert operator.get("/audit", tableId=finished, action="END_TABLE")["entries"] == []
    assert operator.problem("POST", "/tables/nothing/end")["status"] == 404


async def test_parked_work_is_shown_and_retried_and_a_clock_keeps_its_time(operator, service):
    ana = operator.user()
    table = operator.pair([ana], seats=2, bots=["RANDOM"], fillAfterSeconds=0, turnSeconds=3600)
    timed = ana.wait_for(table["id"], lambda table: table["isMyTurn"])
    work = {w["kind"]: w for w in operator.post(f"/tables/{timed['id']}/retry")["work"]}
    assert work["MOVE"]["dueAt"] == timed["turnDeadline"]

    stuck = operator.pair([ana], seats=2, fillAfterSeconds=3600)["id"]
    due, _, parked = keys.work(keys.partition_of(stuck))
    waiting = (await service.tables.load(stuck)).table
    overdue = replace(waiting, setup=replace(waiting.setup, fill_after_seconds=0))
    await service.connection.call("ZREM", due, f"{stuck}:fill")
    await service.connection.call("HSET", keys.table(stuck), "record", encode_table(overdue))
    await service.connection.call("ZADD", parked, service.clock.now(), f"{stuck}:fill")

    (shown,) = operator.get("/tables", parked=True)["tables"]
    (fill,) = (work for work in shown["work"] if work["parkedAt"])
    assert (shown["id"], fill["kind"], fill["dueAt"]) == (stuck, "FILL", None)
    operator.post(f"/tables/{stuck}/retry")
    await asyncio.to_thread(ana.wait_for, stuck, lambda table: table["status"] == "PLAYING")
    assert operator.get("/tables", parked=True)["tables"] == []


def test_the_archive_pages_by_end_time_with_records_that_replay(operator, tmp_path):
    players = [operator.user("Ana"), operator.user("Bo")]
    opened = [operator.pair(players, metadata={"n": number})["id"] for number in range(4)]
    operator.post(f"/tables/{opened[3]}/end")
    played = play(players, opened[2])
    players[0].do("resign", tableId=opened[0])
    players[1].do("resign", tableId=opened[1])
    since = operator.get(f"/tables/{opened[2]}")["endedAt"]

    games = operator.walk("/archive", "games", first=1, since=since)
    games = [game for game in games if game["tableId"] in opened]
    assert [game["metadata"]["n"] for game in games] == [2, 0, 1]
    assert games[0]["playerIds"] == [player.id for player in players]
    assert games[0]["result"]["winners"] == played["result"]["winners"]
    (tmp_path / "game.json").write_text(json.dumps(games[0]["record"]))
    assert "Ana" in printed_by("replay", str(tmp_path / "game.json"))

    window = {"since": since.replace("Z", " 00:00"), "until": games[1]["endedAt"].rstrip("Z")}
    assert {*ids_of(operator.get("/archive", **window)["games"])} & {*opened} == {opened[2]}
    assert operator.get("/archive", until="2001-01-01")["games"] == []
    assert operator.problem("GET", "/archive", since="yesterday")["field"] == "since"


def everything_seen(operator, table_id, player_id):
    """All that the operator can read of a table, but for the time and the queue."""
    path = f"/tables/{table_id}"
    tables = [operator.get(path), *operator.get("/tables", playerId=player_id)["tables"]]
    return [
        [table | {"serverTime": None, "work": None} for table in tables],
        operator.get(f"{path}/events"),
        operator.get(f"{path}/record"),
        operator.get(f"/players/{player_id}/export")["tables"],
        [game for game in operator.walk("/archive", "games", 100) if game["tableId"] == table_id],
    ]


@pytest.mark.parametrize("game", ["KUMBHA", "CALABAZA"])
@pytest.mark.parametrize("is_ended", [False, True])
async def test_no_reply_tells_twin_states_apart(operator, service, game, is_ended):
    players = [operator.user() for _ in range(3)]
    table_id = play(players, operator.pair(players, game, seed="secret seed")["id"], moves=9)["id"]
    if is_ended:
        operator.post(f"/tables/{table_id}/end")
    before = everything_seen(operator, table_id, players[0].id)

    table = (await service.tables.load(table_id)).table
    twin = replace(table, state=twin_state(table.rules, table.state, None, Random(1)))
    assert twin.state != table.state
    assert table.status is not Status.FINISHED
    await service.connection.call("HSET", keys.table(table_id), "record", encode_table(twin))

    assert everything_seen(operator, table_id, players[0].id) == before
    assert "secret seed" not in json.dumps(before)


def test_a_secret_choice_is_not_even_in_the_operators_export_of_its_maker(operator):
    players = [operator.user(), operator.user()]
    options = {"seed": "secret seed", "calabaza": {"deck": {"cats": 10}}}
    table_id, picker = operator.pair(players, "CALABAZA", **options)["id"], None
    while picker is None:
        mover = players[players[0].table(table_id)["toAct"]]
        table = mover.table(table_id)
        notations = [move["notation"] for move in table["legalMoves"]]
        mover.move(table, "cat" if "cat" in notations else notations[0])
        picker = mover if notations[0].startswith("pick:") else None

    assert "pick:" in json.dumps(Rest(picker).get("/me/export"))
    assert "pick:" not in json.dumps(everything_seen(operator, table_id, picker.id))

"""Trying again from a move of a finished game, as a client of real servers meets it."""

import asyncio
import json
import subprocess
import sys

import pytest

from service.model.errors import ServiceError, unavailable
from tests.service.coach.test_game_review import resigned_after, review_of
from tests.service.coach.test_hints import hint_once_warm
from tests.support.client import Client, FaultError, play, seat_all
from tests.support.in_process import open_table, signed_in
from tests.support.processes import Node
from tests.support.rest import Rest

SETUP = """practice { fromTableId afterMove } takenBack visibility rated hints turnSeconds strength
    matchMe botsSeeded seats { name bot strength }"""
HISTORY = "{ myFinishedGames { games { tableId won } } }"
# Long enough that no bot moves during a test.
STILL = {"botDelayMs": 60_000}


def record_of(client, table_id):
    return Rest(client).get(f"/tables/{table_id}/record")


def replayed(record):
    command = [sys.executable, "-c", "import sobremesa; sobremesa.main()", "replay", "-"]
    return subprocess.run(command, input=json.dumps(record), text=True, capture_output=True)


def position(client, table_id, after_move):
    return Rest(client).get(f"/tables/{table_id}/positions/{after_move}")


def played_and_won(client):
    statistics = client.query("{ myStatistics { played won } }")
    return tuple(sum(each[name] for each in statistics) for name in ("played", "won"))


@pytest.mark.parametrize("game", ["KUMBHA", "CALABAZA"])
def test_a_practice_game_goes_on_from_the_move_and_its_record_verifies(guest, game):
    ana, bo = guest("Ana"), guest("Bo")
    given = {"rated": True, "turnSeconds": 3600, "visibility": "PUBLIC", "fillWith": "RANDOM"}
    source = resigned_after([ana, bo], 6, game, **given)
    ana.wait_for(source, lambda table: table["result"]["standings"][0]["ratingChange"])
    ratings = f'{{ playerRecord(playerId: "{bo.id}") {{ ratings {{ rating }} }} }}'
    before = bo.events(source), record_of(bo, source), bo.query(HISTORY), bo.query(ratings)

    table_id = bo.do("practiceFrom", tableId=source, afterMove=4)["id"]

    assert bo.table(table_id, SETUP) == {
        "practice": {"fromTableId": source, "afterMove": 4},
        "takenBack": False,
        "visibility": "PRIVATE",
        "rated": False,
        "hints": True,
        "turnSeconds": None,
        "strength": None,
        "matchMe": False,
        "botsSeeded": False,
        "seats": [
            {"name": "Random bot 1", "bot": "RANDOM", "strength": None},
            {"name": "Bo", "bot": None, "strength": None},
        ],
    }
    assert bo.table(source, "practice { afterMove }") == {"practice": None}
    for move in range(5):
        assert position(bo, table_id, move) == position(bo, source, move)
    assert bo.events(table_id)[0]["text"].endswith("to try again from move 5.")
    assert ana.table(table_id) is None

    while (table := bo.wait_for(table_id, lambda t: t["isMyTurn"] or t["result"]))["isMyTurn"]:
        bo.move(
            table, table["legalMoves"][table["moveCount"] % len(table["legalMoves"])]["notation"]
        )
    record = record_of(bo, table_id)
    assert record["moves"][:4] == before[1]["moves"][:4]
    assert record["practice"] == {"fromTableId": source, "afterMove": 4}
    assert "Ana" not in json.dumps([record, bo.events(table_id)])
    told = replayed(record)
    assert told.returncode == 0, told.stderr
    assert f"the first moves (4) are those of table {source}" in told.stdout
    assert bo.table(table_id, "result { story }")["result"]["story"] in told.stdout
    assert played_and_won(bo) == (1, 1)
    assert (
        bo.events(source),
        record_of(bo, source),
        bo.query(HISTORY),
        bo.query(ratings),
    ) == before


def test_whoever_may_see_the_game_may_take_any_seat_over_rest(guest, spectator):
    ana, cy = guest(), guest("Cy")
    source = resigned_after([ana, guest()], 2, **STILL)
    path = f"/tables/{source}/practice"
    problem = Rest(cy).problem("POST", path, {"afterMove": 0})
    assert (problem["code"], problem["field"]) == ("INVALID_INPUT", "seat")
    assert Rest(spectator).problem("POST", path, {"afterMove": 0, "seat": 1})["status"] == 401

    reply = Rest(cy).request("POST", path, {"afterMove": 2, "seat": 1, "strength": 3})
    table = reply.json()
    assert (reply.status_code, reply.headers["location"]) == (201, f"/v1/tables/{table['id']}")
    assert (table["mySeat"], table["moveCount"], table["seats"][0]["strength"]) == (1, 2, 3)
    assert table["practice"] == {"fromTableId": source, "afterMove": 2}
    assert [seat["hand"] is None for seat in table["state"]["seats"]] == [True, False]

    private = resigned_after([ana, guest()], 2, visibility="PRIVATE")
    assert cy.refusal("practiceFrom", tableId=private, afterMove=0, seat=0)["code"] == "NOT_FOUND"


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"afterMove": -1}, "afterMove"),
        ({"afterMove": 1000}, "afterMove"),
        ({"seat": 1}, "seat"),
        ({"strength": 0}, "strength"),
        ({"strength": 11}, "strength"),
        ({"requestId": " "}, "requestId"),
    ],
)
def test_bad_input_is_named_and_costs_no_game(guest, given, field):
    ana = guest()
    source = play([ana], seat_all([ana], "CALABAZA"), moves=2)
    reply = ana.mutate("practiceFrom", **{"tableId": source["id"], "afterMove": 1} | given)
    assert (reply["error"]["code"], reply["error"]["field"]) == ("INVALID_INPUT", field)
    assert (reply["table"]["status"], reply["table"]["version"]) == ("PLAYING", source["version"])


def test_there_is_nothing_to_try_after_the_move_that_ended_the_game(guest):
    ana = guest()
    source = play([ana], seat_all([ana], "CALABAZA", seed="the last move"))
    last = source["moveCount"]
    error = ana.refusal("practiceFrom", tableId=source["id"], afterMove=last)
    assert f"from 0 to {last - 1}, not {last}" in error["message"]
    assert ana.do("practiceFrom", tableId=source["id"], afterMove=last - 1)["isMyTurn"]


def test_a_table_that_keeps_its_seed_gives_no_practice(guest):
    ana, bo, cy = guest(), guest(), guest()

    def code(client, table_id):
        error = client.refusal("practiceFrom", tableId=table_id, afterMove=0, seat=0)
        assert client.table(table_id)["seed"] is None
        return error["code"]

    assert code(ana, ana.create()["id"]) == "WRONG_STATUS"
    abandoned = seat_all([ana], bots=["RANDOM"], **STILL)
    ana.do("abortGame", tableId=abandoned)
    assert code(ana, abandoned) == "WRONG_STATUS"
    assert code(ana, seat_all([ana, bo], **STILL)) == "NOT_ALLOWED"
    assert code(bo, seat_all([ana], bots=["RANDOM"], **STILL)) == "NOT_ALLOWED"
    assert code(ana, ana.create(bots=["RANDOM", "RANDOM"], **STILL)["id"]) == "NOT_ALLOWED"

    left, erased = (seat_all([ana, other], bots=["RANDOM"], **STILL) for other in (bo, cy))
    bo.do("leaveTable", tableId=left)
    assert cy.query("mutation { deleteMyData { error { code } } }")["error"] is None
    assert code(ana, left) == code(bo, left) == code(ana, erased) == "NOT_ALLOWED"


@pytest.mark.parametrize(("game", "bots"), [("CALABAZA", 0), ("KUMBHA", 1), ("CALABAZA", 3)])
def test_a_take_back_loses_the_game_once_and_goes_on_as_practice(guest, game, bots):
    ana = guest("Ana")
    source = seat_all([ana], game, bots=["RANDOM"] * bots, seed="back", botSeed="b", hints=False)
    moves = play([ana], source, moves=2)["moveCount"]
    log = ana.events(source)

    first = ana.do("practiceFrom", tableId=source, afterMove=moves - 1)
    second = ana.do("practiceFrom", tableId=first["id"], afterMove=1)

    ended = ana.table(source, "status takenBack result { reason winners story }")
    assert (ended["status"], ended["takenBack"]) == ("FINISHED", True)
    assert ended["result"]["reason"] == "RESIGNATION"
    assert 0 not in ended["result"]["winners"]
    gave_up = "Ana gave up this game to take a move back."
    assert ended["result"]["story"].startswith(gave_up)
    *kept, resigned, _ = ana.events(source)
    assert (kept, resigned["text"]) == (log, gave_up)
    assert replayed(record_of(ana, source)).returncode == 0
    running = ana.query(
        "{ myTables(filter: {statuses: [PLAYING]}) { tables { id hints botsSeeded } } }"
    )
    assert running["tables"] == [{"id": second["id"], "hints": False, "botsSeeded": True}]
    assert played_and_won(ana) == (1, 0)
    assert ana.query(HISTORY)["games"] == [{"tableId": source, "won": False}]


def test_a_record_cannot_claim_more_copied_moves_than_it_has(guest):
    ana = guest()
    source = play([ana], seat_all([ana], "CALABAZA", seed="claims"), moves=2)["id"]
    table_id = ana.do("practiceFrom", tableId=source, afterMove=2)["id"]
    ana.do("resign", tableId=table_id)
    record = record_of(ana, table_id)
    assert replayed(record).returncode == 0
    for claimed in (-1, 3):
        record["practice"]["afterMove"] = claimed
        told = replayed(record)
        assert told.returncode == 1
        assert f"practice.afterMove is {claimed}" in told.stderr


def test_a_take_back_keeps_the_seat(guest):
    ana = guest()
    source = seat_all([ana], bots=["RANDOM"], **STILL)
    assert ana.refusal("practiceFrom", tableId=source, afterMove=0, seat=1)["field"] == "seat"
    assert ana.do("practiceFrom", tableId=source, afterMove=0, seat=0)["mySeat"] == 0


def test_one_who_resigned_among_bots_need_not_wait_for_them(guest):
    ana = guest("Ana")
    source = seat_all([ana], bots=["RANDOM", "RANDOM"], **STILL)
    assert ana.do("resign", tableId=source)["status"] == "PLAYING"
    assert ana.do("practiceFrom", tableId=source, afterMove=0)["seats"][0]["bot"] is None
    ended = ana.table(source, "takenBack result { text }")
    assert not ended["takenBack"]
    assert ended["result"]["text"].endswith("Ana resigned.")


def test_bots_stay_as_they_were_and_practice_does_not_move_match_me(guest):
    ana = guest()
    source = ana.create(seats=3, bots=["HARD"], matchMe=True, **STILL)["id"]
    ana.do("addBot", tableId=source, level="EASY")
    was = ana.table(source, SETUP)
    table_id = ana.do("practiceFrom", tableId=source, afterMove=0)["id"]
    now = ana.table(table_id, SETUP)
    assert (now["seats"], now["strength"], now["matchMe"]) == (was["seats"], was["strength"], True)

    def matched():
        return Rest(ana).create(bots=["HARD"], matchMe=True, **STILL)["strength"]

    before = matched()
    for _ in range(6):
        table_id = ana.do("practiceFrom", tableId=table_id, afterMove=0, strength=1)["id"]
    assert matched() == before


def test_a_practice_table_has_hints_a_review_and_a_rematch_that_counts(guest):
    ana, bo = guest(), guest()
    source = resigned_after([ana, bo], 2, "CALABAZA", hints=False, fillWith="RANDOM")
    table = bo.do("practiceFrom", tableId=source, afterMove=2)
    table = bo.wait_for(table["id"], lambda t: t["isMyTurn"])
    assert hint_once_warm(bo, table["id"])["suggestions"]
    seed = bo.do("resign", tableId=table["id"])["seed"]
    assert review_of(bo, table["id"])["seat"] == 1

    rematch = bo.do("rematch", tableId=table["id"])
    assert (rematch["status"], rematch["mySeat"], rematch["seeded"]) == ("PLAYING", 0, False)
    assert bo.table(rematch["id"], "practice { afterMove }") == {"practice": None}
    assert bo.do("resign", tableId=rematch["id"])["seed"] != seed
    assert played_and_won(bo) == (2, 1)


def test_a_retry_gives_the_same_table(guest, other_node):
    ana = guest()
    source = seat_all([ana], bots=["RANDOM"], **STILL)
    given = {"tableId": source, "afterMove": 0, "requestId": "once"}
    table_id = ana.do("practiceFrom", **given)["id"]
    assert ana.on(other_node).do("practiceFrom", **given)["id"] == table_id
    again = Rest(ana).post(
        f"/tables/{source}/practice", {"afterMove": 0}, headers={"Idempotency-Key": "once"}
    )
    assert (again["id"], again["status"]) == (table_id, "PLAYING")
    assert ana.refusal("practiceFrom", **given, strength=2)["field"] == "requestId"


def test_take_backs_pass_the_open_table_limit_but_not_the_rate(shared_redis, http):
    limits = {"max_open_tables": 1, "practice_tables_per_minute": 4}
    with Node(shared_redis.url, bots=False, **limits) as node:
        ana = Client(node, http).sign_in()
        table_id = source = seat_all([ana], "CALABAZA")
        for _ in range(3):
            table_id = ana.do("practiceFrom", tableId=table_id, afterMove=0)["id"]
        assert ana.refusal("practiceFrom", tableId=source, afterMove=0)["code"] == "LIMIT_REACHED"
        with pytest.raises(FaultError) as fault:
            ana.do("practiceFrom", tableId=table_id, afterMove=0)
        assert fault.value.code == "RATE_LIMITED"
        assert ana.table(table_id)["status"] == "PLAYING"


def test_seeded_bots_reply_as_they_did_in_the_game(guest):
    ana = guest()
    source = seat_all([ana], bots=["HARD"], strength=7, seed="first", botSeed="again")
    hint_once_warm(ana, source)
    play([ana], source, moves=2)
    moves = record_of(ana, source)["moves"]
    table_id = ana.do("practiceFrom", tableId=source, afterMove=3)["id"]
    ana.wait_for(table_id, lambda table: table["isMyTurn"])
    assert record_of(ana, table_id)["moves"] == record_of(ana, source)["moves"]
    assert [move["byBot"] for move in moves] == [False, True, False, True]


async def test_a_take_back_that_fails_halfway_is_finished_by_its_retry(service, monkeypatch):
    ana = await signed_in(service)
    source = await open_table(ana, "calabaza", 1)

    def take_back():
        return ana.actions.coach.practising.practice_from(ana, source.id, 0, request_id="back")

    async def fail(*_):
        raise unavailable()

    with monkeypatch.context() as patch:
        patch.setattr(service.committer, "create", fail)
        with pytest.raises(ServiceError):
            await take_back()
    ended = (await service.tables.load(source.id)).table
    assert ended.taken_back

    tables = [snapshot.table for snapshot in await asyncio.gather(take_back(), take_back())]
    assert tables[0] == tables[1]
    assert tables[0].state == source.state
    assert (await service.tables.load(source.id)).table == ended

from functools import partial

import pytest

from tests.support.backstage import all_at_once, rewind
from tests.support.client import seat_all

INVITATION = """query($code: String!) { invitation(inviteCode: $code) {
    tableId status freeSeats host { name } game { kind } seats { bot player { name } } } }"""


def names(table):
    return [seat["player"] and seat["player"]["name"] for seat in table["seats"]]


def bots(table):
    return [seat["bot"] for seat in table["seats"]]


def test_players_take_the_lowest_free_seat_and_the_last_one_starts_the_game(guest):
    table = guest("Ana").create(seats=4, bots=["EASY"])
    assert (table["status"], bots(table)) == ("WAITING", [None, None, None, "EASY"])
    assert guest("Bo").do("joinTable", tableId=table["id"])["status"] == "WAITING"
    table = guest("Cy").do("joinTable", tableId=table["id"])
    assert (table["status"], table["mySeat"]) == ("PLAYING", 2)
    assert names(table) == ["Ana", "Bo", "Cy", None]


def test_every_setting_can_be_read_back(guest):
    settings = {
        "bots": ["EASY"],
        "fillWith": "EXPERT",
        "fillAfterSeconds": 500,
        "botDelayMs": 7,
        "visibility": "PRIVATE",
        "turnSeconds": 86_400,
        "rated": True,
    }
    ana = guest()
    table = ana.create(seats=3, kumbha={"palette": "XENO"}, **settings)
    select = f"{' '.join(settings)} options {{ ... on KumbhaOptions {{ palette }} }}"
    assert ana.table(table["id"], select) == settings | {"options": {"palette": "XENO"}}


def test_of_fifty_who_race_for_one_seat_one_gets_it(guest, node, other_node):
    table = guest().create()
    racers = [guest(f"Racer {n}").on((node, other_node)[n % 2]) for n in range(50)]
    replies = all_at_once([partial(r.mutate, "joinTable", tableId=table["id"]) for r in racers])

    codes = [reply["error"] and reply["error"]["code"] for reply in replies]
    assert sorted(codes, key=str) == [None] + ["TABLE_FULL"] * 49
    assert names(racers[0].table(table["id"]))[1] == f"Racer {codes.index(None)}"


def test_a_repeated_create_gives_the_same_table(guest, other_node):
    ana = guest()
    attempts = [partial(c.create, requestId="r") for c in (ana, ana.on(other_node)) * 4]
    (table_id,) = {table["id"] for table in all_at_once(attempts)}

    guest().do("joinTable", tableId=table_id)
    assert ana.create(requestId="r")["id"] == table_id
    assert guest().create(requestId="r")["id"] != table_id
    error = ana.refusal("createTable", game="CALABAZA", seats=2, requestId="r")
    assert (error["code"], error["field"]) == ("INVALID_INPUT", "requestId")


def test_repeats_of_join_and_start_succeed_and_change_nothing(guest):
    ana, bo = guest(), guest()
    table_id = ana.create(seats=3, botDelayMs=60_000)["id"]
    bo.do("joinTable", tableId=table_id)
    started = ana.do("startTable", tableId=table_id)
    assert [seat["botReason"] for seat in started["seats"]] == [None, None, "FILLED"]
    assert ana.do("startTable", tableId=table_id)["version"] == started["version"]
    assert bo.do("joinTable", tableId=table_id)["version"] == started["version"]


def test_bots_fill_the_table_after_the_wait(guest):
    ana = guest()
    table = ana.create(seats=3, fillAfterSeconds=1, fillWith="EASY")
    assert table["startsAt"] > table["serverTime"]
    started = ana.wait_for(table["id"], lambda t: t["status"] == "PLAYING")
    assert (bots(started), started["startsAt"]) == ([None, "EASY", "EASY"], None)
    began = next(
        e for e in ana.events(table["id"], "__typename at") if "Started" in e["__typename"]
    )
    assert began["at"] >= table["startsAt"]


def test_a_private_table_opens_only_to_its_invite_code(guest, spectator):
    table = guest("Ana").create(seats=3, visibility="PRIVATE")
    bo = guest("Bo")
    assert spectator.table(table["id"]) is None
    refused = bo.mutate("joinTable", tableId=table["id"])
    assert (refused["error"]["code"], refused["table"]) == ("NOT_FOUND", None)

    typed = f" {table['inviteCode'][:3].lower()}-{table['inviteCode'][3:]} "
    preview = spectator.query(INVITATION, code=typed)
    assert (preview["host"]["name"], preview["freeSeats"]) == ("Ana", 2)
    assert bo.do("joinTable", inviteCode=typed)["mySeat"] == 1


def test_only_those_at_a_table_see_its_invite_code(guest, spectator):
    table = guest().create()
    assert spectator.table(table["id"])["inviteCode"] is None
    assert guest().table(table["id"])["inviteCode"] is None


def test_a_code_must_belong_to_the_table_given_with_it(guest, spectator):
    one, other = guest().create(), guest().create(visibility="PRIVATE")
    error = guest().refusal("joinTable", tableId=other["id"], inviteCode=one["inviteCode"])
    assert (error["code"], error["field"]) == ("NOT_FOUND", "inviteCode")
    assert spectator.query(INVITATION, code="not a code") is None


def test_the_host_adds_and_removes_bots(guest):
    ana = guest()
    table_id = ana.create(seats=4)["id"]
    for _ in range(2):
        table = ana.do("addBot", tableId=table_id, level="EASY", requestId="add")
    assert bots(table) == [None, None, None, "EASY"]
    assert ana.refusal("removeBot", tableId=table_id, seat=0)["field"] == "seat"
    assert ana.refusal("removeBot", tableId=table_id, seat=4)["field"] == "seat"

    ana.do("removeBot", tableId=table_id, seat=3, requestId="remove")
    ana.do("addBot", tableId=table_id)
    table = ana.do("removeBot", tableId=table_id, seat=3, requestId="remove")
    assert bots(table) == [None, None, None, "HARD"]
    ana.do("addBot", tableId=table_id)
    assert ana.do("addBot", tableId=table_id)["status"] == "PLAYING"


@pytest.mark.parametrize(
    ("mutation", "extra"),
    [("startTable", {}), ("cancelTable", {}), ("addBot", {}), ("removeBot", {"seat": 2})],
)
def test_only_the_host_runs_a_waiting_table(guest, mutation, extra):
    table_id, bo = guest().create(seats=4)["id"], guest()
    before = bo.do("joinTable", tableId=table_id)
    reply = bo.mutate(mutation, tableId=table_id, **extra)
    assert reply["error"]["code"] == "NOT_ALLOWED"
    assert reply["table"]["version"] == before["version"]


def test_a_cancelled_table_takes_nobody(guest):
    ana = guest()
    table_id = ana.create()["id"]
    for _ in range(2):
        table = ana.do("cancelTable", tableId=table_id)
    assert (table["status"], table["abandonReason"]) == ("ABANDONED", "CANCELLED")
    assert guest().refusal("joinTable", tableId=table_id)["code"] == "WRONG_STATUS"
    assert ana.refusal("startTable", tableId=table_id)["code"] == "WRONG_STATUS"
    assert ana.refusal("cancelTable", tableId=seat_all([ana, guest()]))["code"] == "WRONG_STATUS"


def test_leaving_frees_the_seat_and_passes_on_the_host(guest):
    ana, bo = guest("Ana"), guest("Bo")
    table = ana.create(seats=3, visibility="PRIVATE")
    bo.do("joinTable", inviteCode=table["inviteCode"])
    for _ in range(2):
        assert ana.do("leaveTable", tableId=table["id"]) is None
    assert bo.table(table["id"])["isHost"]

    assert names(guest("Cy").do("joinTable", inviteCode=table["inviteCode"])) == ["Cy", "Bo", None]
    assert [event["text"] for event in bo.events(table["id"])][1:] == [
        "A player took seat 1.",
        "Bo took seat 2.",
        "A player left the table.",
        "Bo is now the host.",
        "Cy took seat 1.",
    ]


@pytest.mark.parametrize(("seats", "days"), [(3, 7), (2, 30)])
async def test_an_idle_table_is_abandoned(guest, service, seats, days):
    ana = guest()
    table_id = ana.create(seats=seats)["id"]
    guest().do("joinTable", tableId=table_id)
    await rewind(service, table_id, days * 86_400)
    table = ana.wait_for(table_id, lambda t: t["status"] == "ABANDONED")
    assert (table["abandonReason"], table["seed"]) == ("IDLE", None)

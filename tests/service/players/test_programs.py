"""Players that declare themselves programs."""

import itertools
import json

import pytest

from service.store import keys
from tests.support.client import ERROR, play, seat_all
from tests.support.in_process import open_table, signed_in
from tests.support.invitations import block, finished, invite
from tests.support.processes import Node, printed_by
from tests.support.rest import Rest

PLAYER = "{ name isProgram }"
WAIT_SECONDS = 3600
# A clock that no other test uses gives each test a quick match of its own.
_CLOCKS = itertools.count(7001)


def try_to_declare(client):
    return client.query(f"mutation {{ declareProgram {{ player {PLAYER} {ERROR} }} }}")


def declare(client):
    payload = try_to_declare(client)
    assert (payload["error"], payload["player"]["isProgram"]) == (None, True)
    return client


@pytest.fixture
def ana(guest):
    return guest("Ana")


@pytest.fixture
def dice(guest):
    return declare(guest("Dice"))


@pytest.fixture
def clock():
    return next(_CLOCKS)


@pytest.fixture(scope="module")
def patient_node(shared_redis):
    settings = {"rate_limits": "off", "bots": False, "quick_match_wait_seconds": WAIT_SECONDS}
    with Node(shared_redis.url, **settings) as running:
        yield running


@pytest.fixture
def match(patient_node, clock):
    wish = {"game": "KUMBHA", "seats": 3, "turnSeconds": clock}
    return lambda client: client.on(patient_node).do("quickMatch", **wish)["id"]


def test_the_mark_is_for_good(ana, dice, guest):
    assert ana.query(f"{{ me {PLAYER} }}") == {"name": "Ana", "isProgram": False}
    declare(dice)
    table_id = dice.create()["id"]
    marked = {"name": "Ana", "isProgram": True}
    assert dice.mutate("rename", f"player {PLAYER}", name="Ana")["player"] == marked
    assert dice.table(table_id, f"host {PLAYER}")["host"] == marked
    assert dice.events(table_id)[-1]["text"] == "Ana (program) has a new name."
    code = dice.query("mutation { createLinkCode { code } }")["code"]
    linked = guest().mutate("signInWithLinkCode", f"player {PLAYER}", code=code)
    assert linked["player"] == marked


def test_rest_declares_too(guest):
    rest = Rest(guest("Dice"))
    assert rest.call("PUT", "/me/program")["isProgram"] is True
    assert rest.get("/me")["isProgram"] is True
    assert rest.get("/me/export")["player"]["isProgram"] is True


def test_an_invited_program_is_marked_before_and_after_it_sits(ana, dice):
    table_id = invite(ana, dice)
    seat = f"seats {{ name player {PLAYER} awaited {PLAYER} }}"
    marked = {"name": "Dice", "isProgram": True}
    assert ana.table(table_id, seat)["seats"][1]["awaited"] == marked
    dice.do("joinTable", tableId=table_id)
    assert ana.on(language="es").table(table_id, seat)["seats"][1] == {
        "name": "Dice (programa)",
        "player": marked,
        "awaited": None,
    }
    play([ana, dice], table_id, moves=4)
    named = [event["text"] for event in ana.events(table_id) if "Dice" in event["text"]]
    assert len(named) > 2
    assert all("Dice (program)" in text for text in named)
    ana.do("resign", tableId=table_id)
    rematch_id = ana.do("rematch", tableId=table_id)["id"]
    assert ana.table(rematch_id, seat)["seats"][0]["awaited"] == marked
    block(ana, dice)
    assert Rest(ana).get("/me/blocks")["blocked"][0]["player"]["isProgram"] is True


def test_declaring_marks_earlier_tables_and_their_records_once(ana, guest, tmp_path):
    late = guest("Dice")
    over, awaiting = finished(ana, late), invite(ana, late)
    declare(declare(late))
    assert ana.table(awaiting, f"seats {{ awaited {PLAYER} }}")["seats"][1]["awaited"]["isProgram"]
    events = ana.events(over, "text ... on PlayerChangedEvent { becameProgram }")
    assert [event["text"] for event in events if event.get("becameProgram")] == [
        "Dice is now marked as a program."
    ]
    record = ana.query("query($id: ID!) { gameRecord(tableId: $id) { json } }", id=over)["json"]
    assert [seat.get("isProgram") for seat in json.loads(record)["seats"]] == [None, True]
    (tmp_path / "game.json").write_text(record)
    assert "Ana, Dice (program)" in printed_by("replay", str(tmp_path / "game.json"))


def test_quick_match_brings_people_to_people_and_programs_to_programs(ana, dice, guest, match):
    of_programs, of_people = match(dice), match(ana)
    assert of_programs != of_people
    assert match(guest()) == of_people
    assert match(declare(guest())) == of_programs


def test_a_program_has_no_way_into_a_persons_quick_match(ana, dice, match):
    table_id = match(ana)
    for refusal in (
        dice.refusal("joinTable", tableId=table_id),
        dice.refusal("joinTable", inviteCode=ana.table(table_id)["inviteCode"]),
        ana.refusal("invitePlayers", tableId=table_id, playerIds=[dice.id]),
    ):
        assert refusal["code"] == "NOT_ALLOWED"
        assert "quick match" in refusal["message"]
    seats = ana.table(table_id)["seats"]
    assert [seat["player"]["id"] for seat in seats if seat["player"]] == [ana.id]


def test_a_public_table_takes_a_program_or_a_matched_person_but_not_both(dice, guest, clock, match):
    def public_table():
        given = {"visibility": "PUBLIC", "turnSeconds": clock, "fillAfterSeconds": WAIT_SECONDS}
        return guest().create(seats=3, **given)["id"]

    with_person = public_table()
    assert match(guest()) == with_person
    assert dice.refusal("joinTable", tableId=with_person)["code"] == "NOT_ALLOWED"
    assert match(guest()) == with_person
    with_program = public_table()
    dice.do("joinTable", tableId=with_program)
    assert match(guest()) != with_program
    assert match(declare(guest())) != with_program


def test_nobody_declares_from_inside_a_persons_quick_match(ana, match):
    table_id = match(ana)
    assert try_to_declare(ana)["error"]["code"] == "NOT_ALLOWED"
    assert not ana.query("{ me { isProgram } }")["isProgram"]
    assert ana.mutate("leaveTable", "", tableId=table_id)["error"] is None
    declare(ana)


def rated_game(*players):
    table_id = seat_all(players, rated=True)
    players[0].do("resign", tableId=table_id)
    players[0].wait_for(table_id, lambda table: table["result"]["standings"][0]["ratingChange"])


def board(client, programs):
    """Gives each listed player's rank and rating, by id."""
    rows, page = [], {"nextCursor": None}
    while True:
        after = {"after": page["nextCursor"]} if page["nextCursor"] else {}
        page = Rest(client).get("/games/KUMBHA/leaderboard", programs=programs, **after)
        rows += page["ratings"]
        if not page["nextCursor"]:
            assert all(row["player"]["isProgram"] == programs for row in rows)
            return {row["player"]["id"]: (row["rank"], row["rating"]) for row in rows}


def test_programs_have_a_leaderboard_of_their_own(ana, dice):
    rated_game(dice, ana)
    programs = board(ana, programs=True)
    assert (dice.id in programs, ana.id in programs) == (True, False)
    people = board(ana, programs=False)
    assert (dice.id in people, ana.id in people) == (False, True)
    (own,) = Rest(ana).get(f"/players/{dice.id}")["ratings"]
    assert (own["rank"], own["rating"]) == programs[dice.id]

    declare(ana)
    assert board(ana, programs=True)[ana.id][1] == people[ana.id][1]
    assert ana.id not in board(ana, programs=False)


async def test_erasure_takes_a_program_off_its_leaderboard(ana, dice, service):
    rated_game(ana, dice)
    of_programs = f"{keys.ratings('kumbha')}:board:programs"
    assert await service.connection.call("ZSCORE", of_programs, dice.id)
    assert dice.query("mutation { deleteMyData { done } }")["done"]
    assert await service.connection.call("ZSCORE", of_programs, dice.id) is None


async def test_a_game_rated_during_a_declaration_sets_the_place_on_the_board(ana, guest, service):
    dice = guest("Dice")
    rated_game(ana, dice)
    # The declaration has not reached the leaderboards yet.
    await service.players.mark_as_program(dice.id)
    rated_game(ana, dice)
    declare(dice)

    (own,) = Rest(ana).get(f"/players/{dice.id}")["ratings"]
    of_programs = f"{keys.ratings('kumbha')}:board:programs"
    assert float(await service.connection.call("ZSCORE", of_programs, dice.id)) == own["rating"]


async def test_a_join_that_races_the_declaration_is_undone(service, monkeypatch):
    ana, dice = await signed_in(service), await signed_in(service, "Dice")
    table_id, joining = (await open_table(ana, seats=4)).id, service.actions.seating.joining
    await joining.take_seat(await (await signed_in(service)).account(), table_id, is_match=True)
    account, mark = await dice.account(), service.players.mark_as_program

    async def join_and_mark(player_id):
        await joining.take_seat(account, table_id)
        return await mark(player_id)

    monkeypatch.setattr(service.players, "mark_as_program", join_and_mark)
    assert (await service.actions.players.programs.declare(dice)).is_program
    table = (await service.tables.load(table_id)).table
    assert (table.seat_of(account.id), len(table.free_seats)) == (None, 2)

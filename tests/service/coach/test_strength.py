"""Strengths, matching, bot seeds and tables without hints, on real servers."""

import msgspec
import pytest

from ai.levels import Level, nearest_level
from service.model.tables import log
from service.model.tables.seat import BotReason, Seat
from service.model.tables.setup import Setup
from tests.service.coach.test_hints import HINT
from tests.support.client import play, seat_all
from tests.support.rest import Rest


def seated(client, table_id):
    seats = client.table(table_id, "seats { bot strength }")["seats"]
    return [(seat["bot"], seat["strength"]) for seat in seats]


def at(strength):
    return nearest_level(strength).name, strength


def test_a_tables_strength_is_that_of_every_bot_that_is_not_given_another(guest):
    ana = guest()
    table_id = ana.create("CALABAZA", 4, bots=["EXPERT"], strength=1)["id"]
    Rest(ana).post(f"/tables/{table_id}/bots", {"strength": 9})
    ana.do("addBot", tableId=table_id, level="RANDOM")
    assert seated(ana, table_id) == [(None, None), ("RANDOM", None), at(9), at(1)]
    shown = Rest(ana).get(f"/tables/{table_id}")
    assert (shown["strength"], shown["bots"], shown["fillWith"]) == (1, ["EASY"], "EASY")
    events = ana.events(table_id, "... on BotSeatedEvent { strength }")
    assert [event["strength"] for event in events if event] == [1, 9, None]


def test_a_strength_leaves_its_seat_with_its_bot_and_returns_with_a_filler(guest):
    ana = guest()
    table_id = ana.create(seats=3, strength=2)["id"]
    ana.do("addBot", tableId=table_id, strength=7)
    ana.do("removeBot", tableId=table_id, seat=2)
    assert seated(ana, table_id) == [(None, None)] * 3
    Rest(ana).post(f"/tables/{table_id}/bots")
    ana.do("startTable", tableId=table_id)
    assert seated(ana, table_id) == [(None, None), at(2), at(2)]


def test_a_stand_in_has_the_tables_strength(guest):
    players = [guest() for _ in range(3)]
    table_id = seat_all(players, strength=4)
    players[1].do("resign", tableId=table_id)
    assert seated(players[0], table_id)[1] == at(4)


def test_a_game_is_played_tallied_and_rematched_at_its_strength(guest):
    ana = guest()
    table = play([ana], seat_all([ana], "CALABAZA", bots=["HARD"], strength=4))
    totals = {each["game"]: each for each in Rest(ana).get("/me/statistics")}
    winners = table["result"]["winners"]
    won, drawn = int(0 in winners), int(not winners)
    assert totals["CALABAZA"]["againstBots"] == [
        {"level": at(4)[0], "strength": 4, "played": 1, "won": won, "drawn": drawn}
    ]
    assert seated(ana, ana.do("rematch", tableId=table["id"])["id"])[0] == at(4)


def test_match_me_eases_off_after_losses_and_a_retry_keeps_its_table(guest):
    ana = guest()
    asked = {"bots": ["HARD"], "matchMe": True}
    first = ana.create(**asked, requestId="first")["id"]
    assert ana.table(first, "strength matchMe") == {"strength": 3, "matchMe": True}
    ana.do("resign", tableId=first)
    ana.wait_for(first, lambda table: table["status"] == "FINISHED")
    assert ana.create(**asked, requestId="first")["id"] == first
    assert seated(ana, first)[1] == at(3)

    added = ana.create()["id"]
    ana.do("addBot", tableId=added, matchMe=True)
    later = [ana.create(**asked)["id"], ana.do("rematch", tableId=first)["id"], added]
    ((level, strength),) = {
        seated(ana, table_id)[seat] for table_id, seat in zip(later, (1, 0, 1), strict=True)
    }
    assert strength < 3
    assert (level, strength) == at(strength)
    assert seated(ana, ana.create("CALABAZA", **asked)["id"])[1] == at(3)


@pytest.mark.parametrize("is_added", [False, True])
def test_match_me_goes_on_after_a_take_back(guest, is_added):
    ana = guest()
    first = (ana.create() if is_added else ana.create(bots=["HARD"], matchMe=True))["id"]
    if is_added:
        ana.do("addBot", tableId=first, matchMe=True)
    play([ana], first, moves=2)
    practice = ana.do("practiceFrom", tableId=first, afterMove=0)["id"]
    assert seated(ana, practice)[1] == at(3)
    ana.do("resign", tableId=practice)
    again = ana.do("rematch", tableId=practice)["id"]
    assert ana.table(again, "matchMe")["matchMe"]
    assert seated(ana, again)[0][1] < 3


def test_match_me_learns_nothing_from_a_chosen_deal(guest):
    ana = guest()
    table_id = ana.create(bots=["RANDOM"], seed="lesson")["id"]
    ana.do("resign", tableId=table_id)
    ana.wait_for(table_id, lambda table: table["status"] == "FINISHED")
    assert seated(ana, ana.create(bots=["HARD"], matchMe=True)["id"])[1] == at(3)


@pytest.mark.parametrize("bot", [{"bots": ["HARD"]}, {"bots": ["HARD"], "strength": 5}])
def test_a_bot_seed_repeats_the_replies(guest, bot):
    ana = guest()

    def opening(bot_seed):
        table_id = seat_all([ana], seed="puzzle", botSeed=bot_seed, **bot)
        play([ana], table_id, moves=5)
        return [event["text"] for event in ana.events(table_id, "text")]

    assert opening("one") == opening("one") != opening("two")


def test_a_rematch_has_neither_seed(guest):
    ana = guest()
    table_id = ana.create(bots=["EASY"], seed="a", botSeed="b", hints=False)["id"]
    assert ana.table(table_id, "botsSeeded")["botsSeeded"]
    ana.do("resign", tableId=table_id)
    ana.wait_for(table_id, lambda table: table["status"] == "FINISHED")
    again = ana.table(ana.do("rematch", tableId=table_id)["id"], "seeded botsSeeded hints")
    assert again == {"seeded": False, "botsSeeded": False, "hints": False}


def test_hints_can_be_turned_off(guest):
    ana = guest()
    table_id = seat_all([ana], "CALABAZA", hints=False)
    assert ana.query(HINT, id=table_id) == {"hint": None, "error": {"code": "NOT_ALLOWED"}}
    assert Rest(ana).problem("GET", f"/tables/{table_id}/hint")["status"] == 403


def test_quick_match_keeps_tables_with_and_without_hints_apart(guest):
    kind = {"game": "KUMBHA", "seats": 3, "turnSeconds": 4321}
    ana = guest()
    without = ana.do("quickMatch", **kind, hints=False, strength=6)["id"]
    assert ana.table(without, "hints strength") == {"hints": False, "strength": 6}
    assert guest().do("quickMatch", **kind)["id"] != without
    assert guest().do("quickMatch", **kind, hints=False)["id"] == without


@pytest.mark.parametrize(
    ("mutation", "given", "field"),
    [
        ("createTable", {"strength": 0}, "strength"),
        ("createTable", {"strength": 3, "matchMe": True}, "matchMe"),
        ("createTable", {"botSeed": "alone"}, "botSeed"),
        ("createTable", {"seed": "a", "botSeed": " "}, "botSeed"),
        ("quickMatch", {"strength": 11}, "strength"),
        ("addBot", {"strength": -1}, "strength"),
        ("addBot", {"strength": 3, "matchMe": True}, "matchMe"),
    ],
)
def test_bad_input_is_refused_by_name(guest, mutation, given, field):
    ana = guest()
    is_adding = mutation == "addBot"
    where = {"tableId": ana.create()["id"]} if is_adding else {"game": "KUMBHA", "seats": 2}
    error = ana.refusal(mutation, **where, **given)
    assert (error["code"], error["field"]) == ("INVALID_INPUT", field)


def test_a_request_id_does_not_cover_another_strength(guest):
    ana = guest()
    asked = {"tableId": ana.create(seats=4)["id"], "requestId": "once"}
    ana.do("addBot", **asked, strength=2)
    assert ana.refusal("addBot", **asked, strength=3)["field"] == "requestId"


def test_records_without_the_new_inputs_hold_nothing_new():
    assert msgspec.to_builtins((Setup(2), Seat(bot=Level.EASY))) == ({"seats": 2}, {"bot": "easy"})
    event = log.BotSeated(1, Level.EASY, BotReason.FILLED)
    assert set(msgspec.to_builtins(event)) == {"seat", "level", "bot_reason"}


def test_bots_offers_every_strength_with_its_ratings(guest):
    offered = [each for bot in Rest(guest()).get("/bots") for each in bot["strengths"]]
    assert [each["strength"] for each in offered] == list(range(1, 11))
    for game in ("CALABAZA", "KUMBHA"):
        rows = [row for each in offered for row in each["ratings"] if row["game"] == game]
        assert len(rows) == 10
        assert all(row["low"] <= row["rating"] <= row["high"] and row["games"] for row in rows)
        assert rows[0]["rating"] == 1000 < rows[-1]["rating"]

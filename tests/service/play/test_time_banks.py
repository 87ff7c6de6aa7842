"""Time banks and pauses, at a real server."""

import pytest

from service.model.instants import parse_instant
from service.model.outages import Outage, Uptime
from service.model.settings import Settings
from service.model.tables.setup import Bank
from service.model.webhooks import WebhookType
from service.tables.draft import Draft
from service.tables.play import pausing, time_banks
from service.tables.webhooks.news import news_of
from tests.support.backstage import HOUR, rewind
from tests.support.client import seat_all
from tests.support.drafts import started
from tests.support.rest import Rest

BANK = {"seconds": HOUR, "incrementSeconds": 30}
CLOCKS = """turnDeadline isMyTurn pause { since askedBy }
    timeBank { seconds incrementSeconds seats { secondsLeft runsOutAt } }"""


def banks(client, table_id):
    return client.table(table_id, CLOCKS)["timeBank"]["seats"]


def kinds(client, table_id):
    return [event["__typename"] for event in client.events(table_id)]


def in_turn(players, table_id):
    """The players, starting with the one who must move."""
    first = players[0].table(table_id)["toAct"]
    return players[first:] + players[:first]


async def test_a_move_spends_its_time_and_earns_the_increment_once(guest, service):
    ana, bo = guest(), guest()
    table_id = seat_all([ana, bo], timeBank=BANK, seed="banks")
    shown = ana.table(table_id, CLOCKS)
    assert [each["secondsLeft"] for each in shown["timeBank"]["seats"]] == [HOUR, HOUR]
    assert [each["runsOutAt"] for each in shown["timeBank"]["seats"]] == [
        shown["turnDeadline"],
        None,
    ]

    await rewind(service, table_id, 600)
    table = ana.table(table_id)
    ana.move(table)
    left = banks(bo, table_id)[0]["secondsLeft"]
    assert HOUR - 600 < left < HOUR - 600 + 40
    ana.move(table)
    assert [each["secondsLeft"] for each in banks(bo, table_id)] == [left, HOUR]
    assert Rest(bo).get(f"/tables/{table_id}")["timeBank"]["seats"][0]["secondsLeft"] == left


async def test_an_empty_bank_loses_the_game_and_no_bot_moves(guest, service):
    players = [guest("Ana"), guest("Bo")]
    table_id = seat_all(players, timeBank=BANK, turnSeconds=2 * HOUR, rated=True)
    late, other = in_turn(players, table_id)
    await rewind(service, table_id, HOUR + 60)
    table = other.wait_for(table_id, lambda table: table["result"])
    assert (table["moveCount"], table["result"]["winners"]) == (0, [table["mySeat"]])
    assert table["result"]["text"].endswith("lost on time.")
    assert "BankRanOutEvent" in kinds(late, table_id)
    assert [each["secondsLeft"] for each in banks(late, table_id)].count(0) == 1


async def test_with_more_seats_a_bot_plays_on_for_whoever_ran_out(guest, service):
    ana, bo, cy = guest(), guest(), guest()
    table_id = seat_all([ana, bo, cy], timeBank=BANK, fillWith="RANDOM", seed="banks")
    await rewind(service, table_id, HOUR + 60)
    table = bo.wait_for(table_id, lambda table: table["moveCount"])
    assert (table["status"], table["seats"][0]["forfeited"]) == ("PLAYING", True)
    assert ana.refusal("reclaimSeat", tableId=table_id)["code"] == "NOT_ALLOWED"


async def test_a_missed_turn_is_taken_from_the_bank_and_earns_nothing(guest, service):
    ana, bo = guest(), guest()
    table_id = seat_all([ana, bo], timeBank=BANK, turnSeconds=600, fillWith="RANDOM", seed="banks")
    await rewind(service, table_id, 660)
    table = bo.wait_for(table_id, lambda table: table["moveCount"])
    assert not table["seats"][0]["forfeited"]
    assert HOUR - 720 < banks(bo, table_id)[0]["secondsLeft"] < HOUR - 600


@pytest.mark.parametrize(
    ("last_pulse", "outages", "seconds_spent"),
    [
        (100, [], 100),
        (100, [(-50, -10), (20, 50)], 70),
        (100, [(-10, 10), (90, 103)], 80),
        # The move is the first sign of life after a silence that no pulse has recorded yet.
        (40, [(10, 20)], 30),
        (-5, [], 0),
    ],
)
async def test_outages_are_given_back_to_a_bank(guest, service, last_pulse, outages, seconds_spent):
    table_id = seat_all([guest(), guest()], timeBank={"seconds": HOUR}, seed="banks")
    table = (await service.tables.load(table_id)).table

    def at(seconds):
        return table.turn_started_at + seconds * 1000

    uptime = Uptime(at(last_pulse), tuple(Outage(at(start), at(end)) for start, end in outages))
    draft = Draft(table, at(100), uptime)
    time_banks.settle(draft, 0)
    assert draft.table.seats[0].bank_spent_ms == seconds_spent * 1000


async def test_quick_match_pairs_equal_banks_which_count_as_a_clock(guest, service):
    ask = {"game": "KUMBHA", "seats": 5, "rated": True}
    first = guest().do("quickMatch", **ask, timeBank={"seconds": 4321})
    other = guest().do("quickMatch", **ask, timeBank={"seconds": 4321, "incrementSeconds": 1})
    same = guest().do("quickMatch", **ask, timeBank={"seconds": 4321, "incrementSeconds": 0})
    assert first["id"] == same["id"] != other["id"]
    setup = (await service.tables.load(first["id"])).table.setup
    assert (setup.bank, setup.turn_seconds) == (Bank(4321), None)

    ana = guest()
    table_id = ana.create(timeBank=BANK, visibility="PUBLIC")["id"]
    assert table_id in [each["id"] for each in Rest(ana).get("/lobby", timed=True)["tables"]]


@pytest.mark.parametrize(
    ("bank", "field"),
    [
        ({"seconds": 9}, "timeBank.seconds"),
        ({"seconds": 60, "incrementSeconds": -1}, "timeBank.incrementSeconds"),
    ],
)
def test_a_bank_out_of_range_is_refused_by_name(guest, bank, field):
    error = guest().refusal("createTable", game="KUMBHA", seats=2, timeBank=bank)
    assert (error["code"], error["field"]) == ("INVALID_INPUT", field)
    assert error["message"].startswith("The ")


async def test_a_pause_takes_everyone_stops_the_clocks_and_ends_by_anyone(
    guest, service, spectator
):
    ana, bo = guest("Ana"), guest("Bo")
    table_id = seat_all([ana, bo], timeBank=BANK, turnSeconds=900, seed="banks")
    before = ana.table(table_id)
    assert guest().refusal("pauseGame", tableId=table_id)["code"] == "NOT_ALLOWED"
    for _ in range(2):
        ana.do("pauseGame", tableId=table_id, requestId="first")
    assert spectator.table(table_id, CLOCKS)["pause"] == {"since": None, "askedBy": [0]}
    assert Rest(bo).post(f"/tables/{table_id}/resume")["pause"] is None
    ana.do("pauseGame", tableId=table_id, requestId="first")
    assert ana.table(table_id, CLOCKS)["pause"] is None

    await rewind(service, table_id, 600)
    ana.do("pauseGame", tableId=table_id)
    assert Rest(bo).post(f"/tables/{table_id}/pause")["pause"]["since"]
    paused = ana.table(table_id, CLOCKS)
    assert (paused["turnDeadline"], paused["isMyTurn"]) == (None, False)
    left = paused["timeBank"]["seats"][0]["secondsLeft"]
    assert HOUR - 660 < left < HOUR - 590
    move = {"move": before["legalMoves"][0]["notation"], "moveNumber": 1}
    assert ana.refusal("playMove", tableId=table_id, **move)["code"] == "WRONG_STATUS"

    await rewind(service, table_id, 5 * HOUR)
    resumed = bo.do("resumeGame", tableId=table_id)
    assert parse_instant(resumed["turnDeadline"]) > parse_instant(resumed["serverTime"]) + 800_000
    assert (resumed["moveCount"], banks(ana, table_id)[0]["secondsLeft"]) == (0, left)
    assert [each for each in kinds(ana, table_id) if "Pause" in each or "Resumed" in each] == [
        "PauseAskedEvent",
        "PauseDeclinedEvent",
        "PauseAskedEvent",
        "GamePausedEvent",
        "GameResumedEvent",
    ]
    assert ana.do("playMove", tableId=table_id, **move)["moveCount"] == 1


async def test_bots_wait_through_a_pause_and_go_on_when_no_person_is_left(guest, service):
    ana = guest()
    table_id = seat_all([ana], bots=["RANDOM", "RANDOM"], botDelayMs=60_000, seed="banks")
    while (table := ana.table(table_id))["isMyTurn"]:
        ana.move(table)
    ana.do("pauseGame", tableId=table_id)
    assert "MOVE" not in {each.kind.name for each in await service.work.of_table(table_id)}

    ana.do("resign", tableId=table_id)
    assert ana.table(table_id, CLOCKS)["pause"] is None
    assert "MOVE" in {each.kind.name for each in await service.work.of_table(table_id)}


def test_a_rated_game_cannot_be_paused(guest):
    ana = guest()
    error = ana.refusal("pauseGame", tableId=seat_all([ana, guest()], rated=True))
    assert error["code"] == "NOT_ALLOWED"


def test_whoever_must_move_is_told_when_a_pause_ends():
    paused = Draft(started(bank=Bank(HOUR)).table, now=1)
    for seat in (0, 1):
        pausing.ask(paused, seat)
    resumed, mover = Draft(paused.table, now=2), paused.table.to_act
    pausing.play_on(resumed, 1 - mover)
    settings = Settings(webhook_url="http://127.0.0.1/hook", webhook_secret="whsec_" + "A" * 44)
    news = news_of(paused.table, resumed, settings)
    assert [(each.kind, each.seat) for each in news] == [(WebhookType.YOUR_TURN, mover)]

"""Opening, playing and scoring a try."""

import pytest
from msgspec.structs import replace

from ai.review.judgement import Judgement
from service.model.daily import TryStatus, closes_at, day_of, ends_at, format_day
from service.model.review import Review, ReviewedMove
from service.model.settings import Settings
from service.model.work import Lane
from service.tables import lifetimes
from service.tables.daily.scoring import MOST_DECISIONS_JUDGED, allowance_after, score_of_review
from service.tables.daily.tries import status_of
from tests.support import daily
from tests.support.backstage import all_at_once
from tests.support.rest import Rest


def test_a_player_has_one_try_at_the_deal_that_all_share(guest):
    ana, bo = guest("Ana"), guest("Bo")
    tables = all_at_once([lambda: ana.do("startDaily", game="KUMBHA")] * 4)
    (table_id,) = {table["id"] for table in tables}
    assert Rest(ana).post("/games/KUMBHA/daily")["id"] == table_id
    theirs = bo.do("startDaily", game="KUMBHA")
    assert theirs["id"] != table_id
    assert theirs["seedHash"] == tables[0]["seedHash"] == daily.deal(bo)["seedHash"]
    assert bo.do("startDaily", game="CALABAZA")["seedHash"] != theirs["seedHash"]
    assert daily.deal(ana)["myTry"]["status"] == "PLAYING"
    assert ana.refusal("abortGame", tableId=table_id)["code"] == "NOT_ALLOWED"


@pytest.mark.parametrize("game", ["KUMBHA", "CALABAZA"])
async def test_the_same_moves_get_the_same_replies_and_the_same_score(service, guest, game):
    tries, records = [], []
    for player in (guest("Ana"), guest("Bo").on(language="es")):
        table_id = await daily.start_briskly(service, player, game)
        daily.play_out(player, table_id)
        tries.append(daily.ranked(player, game))
        records.append(Rest(player).get(f"/tables/{table_id}/record")["moves"])
        assert daily.deal(player, game)["myStreak"] == {"current": 1, "best": 1}
    assert records[0] == records[1]
    assert tries[0]["score"] == tries[1]["score"]
    assert tries[1]["status"] == "RANKED"
    assert 1 <= tries[1]["rank"] < tries[1]["rankedCount"]
    assert "daily deal" in tries[0]["shareText"]
    assert "reparto del día" in tries[1]["shareText"]


@pytest.mark.parametrize("mutation", ["resign", "leaveTable"])
async def test_giving_up_scores_nothing_and_gives_no_second_try(service, guest, mutation):
    ana = guest()
    table_id = ana.do("startDaily", game="KUMBHA")["id"]
    ana.do(mutation, tableId=table_id)
    again = ana.do("startDaily", game="KUMBHA")
    assert (again["id"], again["status"], again["seed"]) == (table_id, "FINISHED", None)
    table = (await service.tables.load(table_id)).table
    await service.actions.daily.scoring.settle(table)
    found = daily.deal(ana)
    assert found["myTry"]["status"] == "UNFINISHED"
    assert found["myTry"]["score"] is found["myTry"]["rank"] is found["myTry"]["shareText"] is None
    assert found["myStreak"] == {"current": 0, "best": 0}
    assert await service.reviews.find(table, 0) is None


async def test_only_a_try_that_its_player_played_out_in_time_counts(service, guest, monkeypatch):
    ana = guest()
    table_id = await daily.start_briskly(service, ana)
    running = (await service.tables.load(table_id)).table
    day = running.daily.day
    assert status_of(running, ends_at(day) + 1) is TryStatus.PLAYING
    assert status_of(running, closes_at(day) + 1) is TryStatus.UNFINISHED
    daily.play_out(ana, table_id)
    table = (await service.tables.load(table_id)).table
    later = closes_at(day + 1)
    assert status_of(replace(table, ended_at=closes_at(day)), later) is TryStatus.REVIEWING
    assert status_of(replace(table, ended_at=closes_at(day) + 1), later) is TryStatus.UNFINISHED
    helped = (replace(table.seats[0], stand_in_moves=1), table.seats[1])
    assert status_of(replace(table, seats=helped), later) is TryStatus.UNFINISHED
    assert lifetimes.expires_at(table, Settings(finished_table_days=0.01)) > closes_at(day)

    lines = []

    async def no_review(*_):
        return None

    async def ask(_table, _seat, line):
        lines.append(line)

    daily.ranked(ana)
    monkeypatch.setattr(service.reviews, "find", no_review)
    monkeypatch.setattr(service.reviews, "ask", ask)
    await service.actions.daily.scoring.settle(table)
    assert [line.lane for line in lines] == [Lane.SPARE]
    assert daily.deal(ana)["myTry"]["status"] == "RANKED"


async def test_midnight_brings_a_new_deal_and_leaves_the_old_try_sealed(
    service, guest, monkeypatch
):
    ana = guest()
    old = ana.do("startDaily", game="KUMBHA")
    today = day_of(service.clock.now())
    monkeypatch.setattr(service.clock, "now", lambda: ends_at(today))
    caller = daily.caller_for(service, ana)
    new = (await service.actions.daily.starting.start(caller, "kumbha")).table
    stored = (await service.tables.load(old["id"])).table
    assert (new.daily.day, stored.is_sealed) == (today + 1, True)
    assert new.seed != stored.seed
    found = await service.actions.daily.standings.overview(caller, "kumbha", format_day(today))
    assert (found.is_revealed, found.own.played.status) == (False, TryStatus.PLAYING)


def test_a_pause_stops_new_tries_only(guest, operator):
    ana, bo = guest("Ana"), guest("Bo")
    table_id = ana.do("startDaily", game="KUMBHA")["id"]
    operator.call("POST", "/pauses", {})
    try:
        assert bo.refusal("startDaily", game="KUMBHA")["code"] == "PAUSED"
        assert ana.do("startDaily", game="KUMBHA")["id"] == table_id
    finally:
        operator.call("DELETE", "/pauses")


def score(*losses, noise=0.02):
    """The score of decisions that each had an even chance. None is one with no grade."""
    judged = (loss if loss is None else Judgement("a", None, 0.5, loss, noise) for loss in losses)
    moves = (ReviewedMove(number, "b", judgement=each) for number, each in enumerate(judged))
    return score_of_review(Review(tuple(moves), is_complete=True))


def test_the_score_goes_by_the_rate_of_loss_and_not_by_the_games_length():
    assert score(0).points == score(*[0] * 40).points == 100
    assert score(0, 0.1).points == score(*[0, 0.1] * 20).points == 34.9
    assert score(0, 0.1).loss == 0.1


def test_easy_moves_in_a_lost_game_win_nothing_back():
    thrown, hopeless = Judgement("a", None, 0.5, 0.5, 0), Judgement("a", None, 0, 0, 0)
    moves = (ReviewedMove(1, "b", judgement=each) for each in (thrown, *[hopeless] * 30))
    assert score_of_review(Review(tuple(moves))).points == 0


def test_throwing_the_game_at_once_scores_nothing():
    assert score(0.5).points == 0


def test_an_ungraded_decision_never_beats_a_good_one():
    assert (score(0, None).points, score(0, None).ungraded) == (75, 1)


def test_ending_early_gains_nothing_where_little_can_be_graded():
    short, long = score(None), score(*[None] * 30)
    assert (short.points, short.loss) == (long.points, long.loss) == (50, 0)
    assert score(0, None).points < score(*[0] * 9, None).points == 95


def test_a_long_game_is_judged_as_closely_as_a_short_one_up_to_a_bound():
    assert allowance_after(0) == allowance_after(MOST_DECISIONS_JUDGED - 1) is not None
    assert allowance_after(MOST_DECISIONS_JUDGED) is None

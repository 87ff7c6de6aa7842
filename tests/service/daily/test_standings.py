"""Ranks, streaks and past days, and what bans and erasure do to them."""

import itertools

import pytest

from service.model.daily import DAYS_KEPT, Score, Try, TryStatus, day_of, format_day, streak_of
from service.model.ids import new_table_id
from service.store.daily.boards import DayBoard
from tests.support import daily
from tests.support.rest import Rest

_DAYS_AGO = itertools.count(10)


@pytest.fixture
def day(service):
    """A past day on which no other test has a score."""
    return day_of(service.clock.now()) - next(_DAYS_AGO)


async def scored(service, client, day, points, loss=0):
    played = Try("kumbha", day, new_table_id(), TryStatus.RANKED, Score(points, loss))
    await service.daily_tries.save(client.id, played)
    return played


def names(client, day, **given):
    page = daily.standings(client, day=format_day(day), **given)
    return [(each["rank"], each["player"]["name"]) for each in page["standings"]]


async def test_points_rank_first_and_then_the_smaller_loss(service, guest, spectator, day):
    scores = {"Ana": (90, 0.2), "Bo": (90.1, 3), "Cy": (90, 0.1), "Di": (90, 0.1), "Ed": (0, 0)}
    players = {name: guest(name) for name in scores}
    for name, player in players.items():
        played = await scored(service, player, day, *scores[name])
    assert sorted(names(spectator, day)) == [(1, "Bo"), (2, "Cy"), (2, "Di"), (4, "Ana"), (5, "Ed")]
    page = Rest(spectator).get("/games/KUMBHA/daily/standings", day=format_day(day), first=4)
    (last,) = daily.standings(spectator, day=format_day(day), after=page["nextCursor"])["standings"]
    assert (last["rank"], last["tableId"]) == (5, played.table_id)
    mine = daily.deal(players["Ana"], day=format_day(day))["myTry"]
    assert (mine["rank"], mine["rankedCount"]) == (4, 5)


async def test_past_days_are_paged_and_outlive_their_standings(service, guest):
    ana, today = guest(), day_of(service.clock.now())
    for ago in (1, 2, DAYS_KEPT + 1):
        await scored(service, ana, today - ago, 79.9)
    page = Rest(ana).get("/games/KUMBHA/daily/my-tries", first=2)
    assert [each["shareText"] for each in page["tries"]] == [
        f"Kumbha daily deal {format_day(today - 1)} 🟩🟩🟩🟩⬜ 79/100 · 2 days in a row",
        f"Kumbha daily deal {format_day(today - 2)} 🟩🟩🟩🟩⬜ 79/100",
    ]
    rest = Rest(ana).get("/games/KUMBHA/daily/my-tries", after=page["nextCursor"])
    assert [(each["score"]["points"], each["rank"]) for each in rest["tries"]] == [(79.9, None)]
    assert daily.deal(ana)["myStreak"] == {"current": 2, "best": 2}
    assert daily.deal(ana, "CALABAZA")["myStreak"] == {"current": 0, "best": 0}


@pytest.mark.parametrize(
    ("days", "streak"),
    [
        ("", (0, 0)),
        ("rrr-rr-", (2, 3)),
        ("rrp", (2, 2)),
        ("rrv", (3, 3)),
        ("rru", (0, 2)),
        ("rr--", (0, 2)),
        ("rrp-", (2, 2)),
        ("rur", (1, 1)),
    ],
)
def test_a_streak_counts_days_that_were_played_out(days, streak):
    statuses = dict(zip("pvru", TryStatus, strict=True))
    tries = [Try("kumbha", day, "", statuses[mark]) for day, mark in enumerate(days) if mark != "-"]
    assert streak_of(tries, today=len(days) - 1) == streak


async def test_a_banned_player_is_off_the_standings_until_it_is_lifted(
    service, guest, operator, day
):
    ana, bo = guest("Ana"), guest("Bo")
    played = await scored(service, ana, day, 100)
    await scored(service, bo, day, 50)
    table_id = ana.do("startDaily", game="KUMBHA")["id"]
    operator.call("POST", f"/players/{ana.id}/ban", {})
    # A review that ends after the ban lists nobody.
    await service.daily_tries.save(ana.id, played)
    assert names(bo, day) == [(1, "Bo")]
    operator.call("DELETE", f"/players/{ana.id}/ban")
    assert names(bo, day) == [(1, "Ana"), (2, "Bo")]
    again = ana.do("startDaily", game="KUMBHA")
    assert (again["id"], again["status"]) == (table_id, "FINISHED")


async def test_programs_are_ranked_apart(service, guest, day):
    ana = guest("Ana")
    await scored(service, ana, day, 100)
    ana.query("mutation { declareProgram { error { code } } }")
    assert (names(ana, day), names(ana, day, programs=True)) == ([], [(1, "Ana")])


async def test_export_and_erasure_reach_every_try(service, guest, day):
    ana = guest("Ana")
    played = await scored(service, ana, day, 75)
    table_id = ana.do("startDaily", game="KUMBHA")["id"]
    exported = Rest(ana).get("/me/export")["data"]["dailyTries"]
    assert [each["tableId"] for each in exported] == [table_id, played.table_id]
    assert exported[1]["score"]["points"] == 75
    Rest(ana).call("DELETE", "/me")
    # A review that ends after the erasure stores nothing.
    await service.daily_tries.save(ana.id, played)
    assert await service.daily_tries.of_player(ana.id) == []
    assert await service.daily_tries.boards.size(DayBoard("kumbha", day)) == 0
    table = (await service.tables.load(table_id)).table
    assert (table.players, table.is_open) == ([], False)


@pytest.mark.parametrize("text", ["tomorrow", "2026-02-30", "9999-01-01", "1969-12-31", "20260101"])
def test_a_bad_day_is_refused_by_name(spectator, text):
    problem = Rest(spectator).problem("GET", "/games/KUMBHA/daily", day=text)
    assert (problem["code"], problem["field"]) == ("INVALID_INPUT", "day")


def test_a_day_that_nobody_played_is_empty(spectator):
    found = Rest(spectator).get("/games/KUMBHA/daily", day=" 2020-02-29 ")
    assert (found["day"], found["rankedCount"]) == ("2020-02-29", 0)
    assert found["seed"] is found["seedHash"] is found["myTry"] is found["myStreak"] is None

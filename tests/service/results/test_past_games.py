"""A player's finished games and statistics."""

import asyncio
import random
from itertools import groupby

import msgspec
import pytest

from ai.levels import Level
from service.actions.results import scorekeeping
from service.model import ids
from service.model.results import Particulars, PlayerResult, Tally
from service.model.tables.outcome import Verdict
from service.model.work import WorkKind
from service.store import keys
from tests.support.client import FaultError, play, seat_all
from tests.support.in_process import open_table, signed_in, work_done, working
from tests.support.rest import Rest

HISTORY = """query($game: GameKind, $first: Int! = 20, $after: String) {
    myFinishedGames(game: $game, first: $first, after: $after) { nextCursor games {
        tableId game endedAt won forfeited table { id } seatNames
        standing { ...Whole } standings { ...Whole } } } }
    fragment Whole on Standing {
        seat team rank verdict payoff forfeited wasAway score
        ratingChange { before after delta } }"""
STATISTICS = """{ myStatistics { game played won drawn meanPayoff currentStreak bestStreak
    currentStreakAgainstPeople bestStreakAgainstPeople endings { ending }
    solo { played won drawn } cooperative { played won drawn } againstPeople { played won drawn }
    againstBots { level strength played won drawn } } }"""


def whole_history(client, **given):
    games, after = [], None
    while True:
        page = client.query(HISTORY, after=after, **given)
        games += page["games"]
        if (after := page["nextCursor"]) is None:
            return games


def test_games_are_listed_by_end_time_with_the_viewers_result(guest, spectator):
    ana, bo = guest(), guest()
    won, lost = seat_all([bo, ana], rated=True), seat_all([ana, bo])
    solo, _running = ana.create("CALABAZA", 1)["id"], seat_all([ana, bo])
    ana.do("cancelTable", tableId=ana.create()["id"])
    assert whole_history(ana) == []
    for loser, table_id in ((ana, solo), (ana, lost), (bo, won)):
        loser.do("resign", tableId=table_id)
    ana.wait_for(won, lambda table: table["result"]["standings"][0]["ratingChange"])

    games = whole_history(ana)
    assert games == whole_history(ana, first=1)
    assert [(game["tableId"], game["won"], game["forfeited"]) for game in games] == [
        (won, True, False),
        (lost, False, True),
        (solo, False, True),
    ]
    assert games[0]["standing"] == Rest(ana).get(f"/tables/{won}")["result"]["standings"][0]
    assert whole_history(ana, game="CALABAZA", first=1) == games[2:]

    page = Rest(ana).get("/me/finished-games", game="KUMBHA", first=1)
    page["games"] += Rest(ana).get("/me/finished-games", after=page["nextCursor"])["games"]
    assert [game | {"table": {"id": game["table"]["id"]}} for game in page["games"]] == games
    for client, given, code in (
        (spectator, {}, "UNAUTHENTICATED"),
        (ana, {"after": "7"}, "INVALID_INPUT"),
        (ana, {"first": 0}, "INVALID_INPUT"),
    ):
        with pytest.raises(FaultError) as fault:
            client.query(HISTORY, **given)
        assert fault.value.code == code


def test_statistics_tell_solo_games_people_and_each_level_of_bot_apart(guest):
    ana, bo = guest(), guest()
    for loser in (bo, bo, ana, bo):
        loser.do("resign", tableId=seat_all([ana, bo]))
    ana.do("resign", tableId=ana.create(bots=["EASY"])["id"])
    ana.do("resign", tableId=ana.create("CALABAZA", 1)["id"])
    bots = {"bots": ["EASY", "RANDOM", "EASY"], "fillWith": "MEDIUM", "botSeed": "mixed"}
    mixed = seat_all([ana, bo], "CALABAZA", seed="mixed", **bots)
    bo.do("resign", tableId=mixed)
    winners = play([ana], mixed)["result"]["winners"]
    won = int(0 in winners)

    statistics = ana.query(STATISTICS)
    assert Rest(ana).get("/me/statistics") == statistics
    usual = {"drawn": 0, "cooperative": tally(0, 0), "endings": []}
    assert {each.pop("game"): each for each in statistics} == {
        "KUMBHA": {
            **usual,
            **tally(5, 3),
            "meanPayoff": 3 / 5,
            "currentStreak": 0,
            "bestStreak": 2,
            "currentStreakAgainstPeople": 1,
            "bestStreakAgainstPeople": 2,
            "solo": tally(0, 0),
            "againstPeople": tally(4, 3),
            "againstBots": [{"level": "EASY", "strength": None, **tally(1, 0)}],
        },
        "CALABAZA": {
            **usual,
            **tally(2, won),
            "meanPayoff": pytest.approx(won and 1 / len(winners) / 2),
            "currentStreak": won,
            "bestStreak": won,
            "currentStreakAgainstPeople": won,
            "bestStreakAgainstPeople": won,
            "solo": tally(1, 0),
            "againstPeople": tally(1, won),
            "againstBots": [
                {"level": each, "strength": None, **tally(1, won)} for each in ("RANDOM", "EASY")
            ],
        },
    }


def tally(played, won):
    return {"played": played, "won": won, "drawn": 0}


async def lose(service, caller):
    table = await open_table(caller, bots=(Level.RANDOM,))
    return (await service.actions.play.playing.resign(caller, table.id)).table


async def totals(service, player_id, game="kumbha"):
    """What is stored, without the search that a player's own read makes."""
    return next(each for each in await service.results.statistics(player_id) if each.game == game)


async def test_a_game_counts_once_however_it_is_found_and_outlives_its_table(quiet):
    ana = await signed_in(quiet)
    tables = [await lose(quiet, ana) for _ in range(3)]
    await asyncio.gather(
        *map(quiet.actions.results.scorekeeping.count_table, tables * 3),
        *(quiet.actions.results.past_games.statistics(ana) for _ in range(3)),
    )
    tables.append(await lose(quiet, ana))
    async with working(quiet):
        for table in tables:
            await work_done(quiet, table.id, WorkKind.CONCLUDE)
            await quiet.connection.call("DEL", keys.table(table.id))
    assert (await quiet.actions.results.past_games.browse(ana, None, 10, None)).items == []
    assert (await totals(quiet, (await ana.account()).id)).played == 4


async def test_games_that_no_worker_was_told_of_are_counted_with_the_next(quiet, monkeypatch):
    monkeypatch.setattr(scorekeeping, "_TABLES_AT_ONCE", 2)
    ana = await signed_in(quiet)
    player_id, slow = (await ana.account()).id, await open_table(ana, bots=(Level.RANDOM,))
    tables = [await lose(quiet, ana) for _ in range(5)]
    await quiet.actions.results.scorekeeping.count_table(tables[-1])
    assert (await totals(quiet, player_id)).played == 5
    assert [*(await quiet.results.bookmark(player_id)).unsettled] == [slow.id]

    await quiet.actions.play.playing.resign(ana, slow.id)
    await quiet.actions.results.past_games.statistics(ana)
    assert (await totals(quiet, player_id)).played == 6
    assert not (await quiet.results.bookmark(player_id)).unsettled


@pytest.mark.parametrize("seed", range(3))
async def test_streaks_follow_end_times_in_any_order(quiet, seed):
    rng, player_id = random.Random(seed), (await (await signed_in(quiet)).account()).id
    games = [
        PlayerResult(at, ids.new_table_id(), rng.choice(["kumbha", "calabaza"]), verdict)
        for at, verdict in enumerate(rng.choices(list(Verdict), (7, 1, 2), k=60), 1)
    ]
    with_people = {game for game in games if rng.random() < 0.5}
    late = [game for at in range(0, 60, 10) for game in rng.sample(games[at : at + 10], 10)]
    for game in late + games:
        await quiet.results.count(
            player_id, [(game, Particulars(game in with_people, frozenset()))]
        )

    assert await quiet.results.newest_first(player_id, None, -1) == games[::-1]
    for key in ("kumbha", "calabaza"):
        own, counted = (
            [game for game in games if game.game == key],
            await totals(quiet, player_id, key),
        )
        solo = [game.verdict for game in own if game not in with_people]
        assert counted.solo == Tally(len(solo), solo.count("won"), solo.count("drawn"))
        assert (counted.current_streak, counted.best_streak) == streaks(own)
        against_people = counted.current_streak_against_people, counted.best_streak_against_people
        assert against_people == streaks([game for game in own if game in with_people])


def streaks(games):
    runs = [sum(run) for _, run in groupby(game.verdict is Verdict.WON for game in games)]
    return runs[-1], max(runs)


async def test_a_game_that_1_1_counted_is_not_counted_again(quiet):
    ana, bo = await signed_in(quiet), await signed_in(quiet)
    player_id, table = (await ana.account()).id, await open_table(ana)
    await quiet.actions.seating.joining.join_table(bo, table.id, None)
    table = (await quiet.actions.play.playing.resign(bo, table.id)).table
    entry = f"{table.ended_at:014}:{table.id}:kumbha:1"
    await quiet.connection.call("ZADD", f"{keys.player(player_id)}:finished", 0, entry)
    await quiet.actions.results.scorekeeping.count_table(table)
    assert (await totals(quiet, player_id)).played == 0


async def test_paging_passes_over_tables_that_have_expired(quiet):
    ana = await signed_in(quiet)
    gone = [
        (
            PlayerResult(at, ids.new_table_id(), "kumbha", Verdict.WON),
            Particulars(True, frozenset()),
        )
        for at in range(1, 9)
    ]
    await quiet.results.count((await ana.account()).id, gone)
    kept = await lose(quiet, ana)
    page = await quiet.actions.results.past_games.browse(ana, None, 2, None)
    assert ([each.table.id for each in page.items], page.next_cursor) == ([kept.id], None)


async def test_statistics_are_exported_renewed_and_erased_with_their_player(quiet):
    ana = await signed_in(quiet)
    player_id, table = (await ana.account()).id, await lose(quiet, ana)
    await quiet.actions.results.scorekeeping.count_table(table)
    export = await quiet.actions.players.exports.export_my_data(ana, 1, None)
    exported = msgspec.to_builtins(export)["data"]["results"]
    assert exported["statistics"][0]["againstBots"] == [{"played": 1, "won": 0, "level": "random"}]
    assert [game["tableId"] for game in exported["finishedGames"]] == [table.id]

    own = [f"{keys.player(player_id)}:{name}" for name in ("finished", "statistics")]
    for key in own:
        assert await quiet.connection.call("EXPIRE", key, 60, "LT")
    await quiet.players.add_token(player_id, ids.new_token(player_id))
    assert all([await quiet.connection.call("TTL", key) > 86_400 for key in own])

    await quiet.actions.players.profiles.delete_my_data(ana)
    # A slow worker still holds the table as it was before the erasure.
    await quiet.actions.results.scorekeeping.count_table(table)
    assert await quiet.connection.call("EXISTS", *own) == 0

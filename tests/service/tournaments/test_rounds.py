"""Whole tournaments, played through a real server."""

from datetime import UTC, datetime, timedelta

import pytest

from service.model.tournaments.rounds import RoundResult, Score
from tests.support import tournaments as t
from tests.support.backstage import HOUR, all_at_once, rewind, run_out_clock
from tests.support.client import FaultError, play


@pytest.fixture
def players(guest):
    return lambda count: [guest(f"Player {number}") for number in range(count)]


def test_four_players_meet_each_other_once_and_are_ranked(players):
    clients = players(4)
    tournament_id = t.begin(clients, rounds=3)
    met = [
        frozenset(t.ids_at(pairing))
        for number in (1, 2, 3)
        for pairing in t.settle_round(clients, tournament_id, number)
    ]
    report = t.finished(clients[3], tournament_id)

    assert len(set(met)) == 6
    assert report["tournament"]["status"] == "FINISHED"
    assert [
        (
            row["rank"],
            row["player"]["id"],
            row["points"],
            row["opponentsPoints"],
            row["weightedPoints"],
        )
        for row in report["standings"]
    ] == [
        (1, clients[0].id, 3, 3, 3),
        (2, clients[1].id, 2, 4, 1),
        (3, clients[2].id, 1, 5, 0),
        (4, clients[3].id, 0, 6, 0),
    ]
    page = t.standings(clients[3], tournament_id, first=3)
    assert page["myStanding"]["rank"] == 4
    rest = t.standings(clients[3], tournament_id, after=page["nextCursor"])
    assert [row["rank"] for row in rest["standings"]] == [4]


@pytest.mark.parametrize("game", ["KUMBHA", "CALABAZA"])
def test_a_best_of_three_starts_when_full_alternates_and_ends_when_decided(players, game):
    ana, bo = clients = players(2)
    made = t.host(ana, 3, {"game": game}, maxPlayers=2, endsWhenDecided=True)
    t.change(bo, "joinTournament", inviteCode=made["inviteCode"].lower())
    openers = []
    for number in (1, 2):
        (pairing,) = t.seated(ana, made["id"], number)
        openers.append(t.ids_at(pairing)[ana.table(pairing["tableId"])["toAct"]])
        t.settle_round(clients, made["id"], number)
    report = t.finished(bo, made["id"])

    assert set(openers) == {ana.id, bo.id}
    assert report["tournament"]["round"] == 2
    assert t.points_by_id(report) == {ana.id: 2, bo.id: 0}


def test_a_game_that_is_played_out_is_scored_by_rank_and_cannot_be_called_off(players):
    clients = players(3)
    tournament_id = t.begin(clients, table={"seats": 3})
    (pairing,) = t.seated(clients[0], tournament_id, 1)
    by_seat = sorted(clients, key=lambda client: t.ids_at(pairing).index(client.id))
    table = by_seat[0].table(pairing["tableId"], "tournamentId seeded seed host { id }")

    assert table == {"tournamentId": tournament_id, "seeded": False, "seed": None, "host": None}
    assert by_seat[0].refusal("abortGame", tableId=pairing["tableId"])["code"] == "NOT_ALLOWED"
    ended = play(by_seat, pairing["tableId"])
    ranks = {row["seat"]: row["rank"] for row in ended["result"]["standings"]}
    points = t.points_by_id(t.finished(clients[0], tournament_id))

    assert sum(points.values()) == 1.5
    for a in range(3):
        for b in range(3):
            assert (ranks[a] < ranks[b]) == (points[by_seat[a].id] > points[by_seat[b].id])
    assert all(event["text"] for event in by_seat[0].events(pairing["tableId"])[:5])


def test_nobody_gets_a_second_bye_before_all_have_had_one(players):
    clients = players(3)
    tournament_id = t.begin(clients, rounds=3, oddPlayers="BYES")
    t.seated(clients[0], tournament_id, 1)
    assert sum(t.standings(each, tournament_id)["hasBye"] for each in clients) == 1
    for number in (1, 2, 3):
        t.settle_round(clients, tournament_id, number)
    report = t.finished(clients[0], tournament_id)

    assert [(row["byes"], row["points"]) for row in report["standings"]] == [(1, 3), (1, 2), (1, 1)]


def test_a_bot_plays_the_odd_player_and_a_different_one_each_round(players):
    clients = players(3)
    tournament_id = t.begin(clients, rounds=3, table={"fillWith": "EASY"})
    against_bot = [
        next(filter(None, t.ids_at(pairing)))
        for number in (1, 2, 3)
        for pairing in t.settle_round(clients, tournament_id, number)
        if None in t.ids_at(pairing)
    ]

    assert sorted(against_bot) == sorted(client.id for client in clients)


def test_a_late_player_is_paired_next_and_one_who_withdrew_is_not(players):
    ana, bo, cy = clients = players(3)
    tournament_id = t.begin([ana, bo], rounds=2)
    t.seated(ana, tournament_id, 1)
    code = t.standings(bo, tournament_id)["tournament"]["inviteCode"]
    t.change(cy, "joinTournament", inviteCode=code)
    t.withdraw(bo, tournament_id)
    t.withdraw(bo, tournament_id)
    t.settle_round(clients, tournament_id, 1)
    (second,) = t.seated(ana, tournament_id, 2)

    assert set(t.ids_at(second)) == {ana.id, cy.id}
    assert t.standings(bo, tournament_id)["myStanding"]["status"] == "WITHDRAWN"
    assert bo.refusal("joinTournament", tournamentId=tournament_id)["code"] == "WRONG_STATUS"


async def test_a_no_show_forfeits_and_is_not_paired_until_they_return(players, service):
    ana, bo = players(2)
    tournament_id = t.begin([ana, bo], rounds=2)
    table_id = t.seated(ana, tournament_id, 1)[0]["tableId"]
    while (table := ana.table(table_id))["status"] == "PLAYING":
        if table["isMyTurn"]:
            ana.move(table)
        else:
            await run_out_clock(service, ana, table_id)
    waiting = t.standings_when(bo, tournament_id, lambda r: r["tournament"]["waitsForPlayersUntil"])

    assert table["result"]["reason"] == "RESIGNATION"
    assert (waiting["tournament"]["myStatus"], waiting["tournament"]["round"]) == ("ABSENT", 1)
    assert t.points_by_id(waiting) == {ana.id: 1, bo.id: 0}
    assert t.change(bo, "joinTournament", tournamentId=tournament_id)["myStatus"] == "ACTIVE"
    assert set(t.ids_at(t.seated(ana, tournament_id, 2)[0])) == {ana.id, bo.id}


async def test_when_neither_comes_neither_scores(players, service):
    ana, bo = players(2)
    tournament_id = t.begin([ana, bo])
    table_id = t.seated(ana, tournament_id, 1)[0]["tableId"]
    while ana.table(table_id)["status"] == "PLAYING":
        await run_out_clock(service, ana, table_id)

    assert t.points_by_id(t.finished(ana, tournament_id)) == {ana.id: 0, bo.id: 0}
    assert {seat["result"] for seat in t.pairings(ana, tournament_id)[0]["seats"]} == {"NO_SHOW"}


async def test_its_tables_have_its_time_bank_which_a_no_show_runs_out(players, service):
    clients, bank = players(2), {"seconds": 600, "incrementSeconds": 5}
    tournament_id = t.begin(clients, table={"turnSeconds": None, "timeBank": bank})
    table_id = t.seated(clients[0], tournament_id, 1)[0]["tableId"]
    clock = "turnSeconds timeBank { seconds incrementSeconds }"
    shown = clients[0].query(f'{{ tournament(tournamentId: "{tournament_id}") {{ {clock} }} }}')

    assert shown == clients[0].table(table_id, clock) == {"turnSeconds": None, "timeBank": bank}
    await rewind(service, table_id, HOUR)
    rows = t.finished(clients[0], tournament_id)["standings"]
    assert [(row["points"], row["status"]) for row in rows] == [(1, "ACTIVE"), (0, "ABSENT")]


def test_it_ends_when_too_few_are_left(players):
    ana, bo = clients = players(2)
    tournament_id = t.begin(clients, rounds=5)
    t.seated(ana, tournament_id, 1)
    t.withdraw(bo, tournament_id)
    t.settle_round(clients, tournament_id, 1)

    assert t.finished(ana, tournament_id)["tournament"]["round"] == 1


def test_blocked_players_are_kept_apart_even_at_the_price_of_a_repeat(players):
    clients = players(4)
    tournament_id = t.begin(clients, rounds=3, startsAt=None)
    first = t.seated(clients[0], tournament_id, 1)
    stranger = next(t.ids_at(each)[0] for each in first if clients[1].id not in t.ids_at(each))
    clients[1].mutate("blockPlayer", "done", playerId=stranger)
    for number in (1, 2, 3):
        for pairing in t.settle_round(clients, tournament_id, number):
            assert set(t.ids_at(pairing)) != {clients[1].id, stranger}


def test_it_starts_by_itself_at_its_time_with_the_games_options(players):
    ana, bo = players(2)
    starts_at = datetime.now(UTC) + timedelta(seconds=1)
    made = t.host(ana, table={"turnSeconds": 77, "rated": True}, startsAt=starts_at.isoformat())
    t.change(bo, "joinTournament", inviteCode=made["inviteCode"])
    table_id = t.seated(ana, made["id"], 1)[0]["tableId"]
    table = ana.table(table_id, "turnSeconds rated createdAt")

    assert (table["turnSeconds"], table["rated"]) == (77, True)
    assert table["createdAt"] >= made["startsAt"]


def test_the_subscription_gives_the_standings_and_each_next_table(players, other_node):
    ana, bo = clients = players(2)
    made = t.host(ana, 2, maxPlayers=2)
    with t.follow(ana.on(other_node), made["id"]) as updates:
        assert updates.next()["tournament"]["status"] == "WAITING"
        t.change(bo, "joinTournament", inviteCode=made["inviteCode"])
        for number in (1, 2):
            now = updates.until(
                lambda u, n=number: u["myTableId"] and u["tournament"]["round"] == n
            )
            assert ana.table(now["myTableId"])["mySeat"] is not None
            t.settle_round(clients, made["id"], number)
        last = updates.until(lambda update: update["tournament"]["endedAt"])

    assert (last["myTableId"], last["myStanding"]["points"]) == (None, 2)


def test_the_subscription_of_a_removed_player_ends(players):
    ana, bo = players(2)
    made = t.host(ana)
    t.change(bo, "joinTournament", inviteCode=made["inviteCode"])
    with t.follow(bo, made["id"]) as updates:
        updates.next()
        t.change(ana, "removeTournamentPlayer", tournamentId=made["id"], playerId=bo.id)
        with pytest.raises(FaultError) as ended:
            updates.until(lambda _: False)

    assert ended.value.code == "NOT_FOUND"
    assert bo.refusal("joinTournament", inviteCode=made["inviteCode"])["code"] == "NOT_ALLOWED"


def test_a_rush_on_two_nodes_fills_it_exactly(players, other_node):
    ana, *others = players(9)
    made = t.host(ana, maxPlayers=4)
    joins = [
        lambda client=client: client.mutate("joinTournament", "", inviteCode=made["inviteCode"])
        for client in [*others[:4], *(each.on(other_node) for each in others[4:])]
    ]

    assert sum(reply["error"] is None for reply in all_at_once(joins)) == 3
    assert len(t.seated(ana, made["id"], 1)) == 2


async def test_a_result_that_comes_again_or_late_changes_nothing(players, service):
    clients = players(2)
    tournament_id = t.begin(clients, rounds=2)
    (first,) = t.settle_round(clients, tournament_id, 1)
    t.seated(clients[0], tournament_id, 2)
    before, scoring = t.standings(clients[0], tournament_id), service.actions.tournaments.scoring

    await scoring.note_game((await service.tables.load(first["tableId"])).table)
    await scoring.record(tournament_id, 1, 0, (Score(RoundResult.WON, 1),) * 2)
    await service.actions.tournaments.hosting.director.advance(tournament_id)

    assert t.standings(clients[0], tournament_id) == before

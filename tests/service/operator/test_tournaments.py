"""Public tournaments, their webhooks, and what bans, erasure and export do. All on a Cluster."""

import json

from service.store import keys
from tests.support import tournaments as t
from tests.support.rest import Rest


def public(operator, clients, rounds=1, **given):
    made = operator.post("/tournaments", t.wanted(rounds, **given))
    for client in clients:
        Rest(client).post(f"/tournaments/{made['id']}/join")
    operator.post(f"/tournaments/{made['id']}/start")
    return made["id"]


def test_anyone_finds_a_public_one_and_a_repeated_request_makes_one(operator, spectator, guest):
    body, once = t.wanted(name="Weekend cup"), {"Idempotency-Key": "weekend"}
    made = operator.post("/tournaments", body, headers=once)

    assert operator.post("/tournaments", body, headers=once) == made
    assert (made["isPublic"], made["host"], made["inviteCode"]) == (True, None, None)
    assert Rest(spectator).get("/tournaments", status="WAITING", first=1)["tournaments"] == [made]
    assert guest().refusal("endTournament", tournamentId=made["id"])["code"] == "NOT_ALLOWED"
    assert operator.post(f"/tournaments/{made['id']}/end")["status"] == "CANCELLED"
    logged = [e for e in operator.walk("/audit", "entries") if e["tournamentId"] == made["id"]]
    assert [entry["action"] for entry in logged] == ["END_TOURNAMENT", "CREATE_TOURNAMENT"]


def test_webhooks_announce_each_round_and_the_result(operator, guest, receiver, other_node):
    ana, bo = clients = guest(), guest()
    tournament_id = public(operator, clients, rounds=2)
    with t.follow(ana.on(other_node), tournament_id) as updates:
        for number in (1, 2):
            t.settle_round(clients, tournament_id, number)
        updates.until(lambda update: update["tournament"]["endedAt"])
    ended = receiver.wait_for("tournament.ended", tournamentId=tournament_id)
    hooks = [h for h in receiver.hooks(tournamentId=tournament_id) if "tableId" not in h["data"]]

    assert [
        (hook["type"].removeprefix("tournament."), hook["data"]["round"]) for hook in hooks
    ] == [
        ("round_started", 1),
        ("round_ended", 1),
        ("round_started", 2),
        ("round_ended", 2),
        ("ended", 2),
    ]
    assert ended["standings"] == [
        {"rank": 1, "playerId": ana.id, "points": 2},
        {"rank": 2, "playerId": bo.id, "points": 0},
    ]
    assert receiver.wait_for("game.started", tournamentId=tournament_id, round=2)["tableId"]


def test_a_banned_player_loses_their_game_and_leaves_the_standings_until_unbanned(operator, guest):
    cheat, *others = clients = [guest() for _ in range(4)]
    tournament_id = public(operator, clients, rounds=3)
    t.settle_round(clients, tournament_id, 1)
    t.seated(cheat, tournament_id, 2)
    operator.call("POST", f"/players/{cheat.id}/ban", {})
    t.settle_round(others, tournament_id, 2)
    third = t.seated(others[0], tournament_id, 3)

    assert sum(seat["isBot"] for pairing in third for seat in pairing["seats"]) == 1
    assert cheat.id not in json.dumps([third, t.standings(others[0], tournament_id)])
    operator.call("DELETE", f"/players/{cheat.id}/ban")
    own = t.standings(cheat, tournament_id)["myStanding"]
    assert (own["points"], own["status"]) == (1, "WITHDRAWN")


def test_a_game_that_the_operator_ends_is_void_and_the_round_goes_on(operator, guest):
    clients = guest(), guest()
    tournament_id = public(operator, clients)
    operator.post(f"/tables/{t.seated(clients[0], tournament_id, 1)[0]['tableId']}/end")
    report = t.finished(clients[0], tournament_id)

    assert [(row["points"], row["games"]) for row in report["standings"]] == [(0, 0), (0, 0)]
    operator.call("DELETE", f"/tournaments/{tournament_id}/players/{clients[1].id}")
    assert list(t.points_by_id(t.standings(clients[0], tournament_id))) == [clients[0].id]


async def test_an_erased_host_leaves_no_trace_and_the_others_keep_their_points(guest, service):
    ana, bo, cy, di = clients = [guest() for _ in range(4)]
    tournament_id = t.begin(clients, rounds=2, name="Ana Ruiz's birthday")
    unstarted = t.host(ana)
    t.change(bo, "joinTournament", inviteCode=unstarted["inviteCode"])
    t.settle_round(clients, tournament_id, 1)
    t.settle_round(clients, tournament_id, 2)
    before = t.finished(bo, tournament_id)["standings"]
    exported = Rest(ana).get("/me/export")

    assert [each["tournamentId"] for each in exported["data"]["tournaments"]] == [
        unstarted["id"],
        tournament_id,
    ]
    played = exported["data"]["tournaments"][1]
    assert (played["rank"], [game["result"] for game in played["games"]]) == (1, ["WON", "WON"])
    assert not any(other.id in json.dumps(played) for other in (bo, cy, di))

    Rest(ana).call("DELETE", "/me")
    after = t.standings(bo, tournament_id)
    assert after["standings"] == [before[0] | {"player": None, "status": "WITHDRAWN"}, *before[1:]]
    assert t.finished(bo, unstarted["id"])["tournament"]["status"] == "CANCELLED"
    for key in (keys.tournament(tournament_id), f"{keys.tournament(tournament_id)}:entrants"):
        stored = b"".join(await service.connection.call("HGETALL", key))
        assert ana.id.encode() not in stored
        assert b"Ruiz" not in stored
        assert await service.connection.call("PTTL", key) > 0
    assert not await service.connection.call("EXISTS", f"{keys.player(ana.id)}:tournaments")


async def test_no_round_is_paired_while_its_game_is_paused(operator, guest, service):
    clients = guest(), guest()
    tournament_id = public(operator, clients, rounds=2, table={"game": "CALABAZA"})
    t.seated(clients[0], tournament_id, 1)
    director = service.actions.tournaments.hosting.director
    operator.call("POST", "/pauses", {"game": "CALABAZA"})
    try:
        wanted = t.wanted(table={"game": "CALABAZA"})
        assert clients[0].refusal("createTournament", **wanted)["code"] == "PAUSED"
        t.settle_round(clients, tournament_id, 1)
        t.standings_when(clients[0], tournament_id, lambda now: now["tournament"]["nextRoundAt"])
        await director.advance(tournament_id)
        assert t.standings(clients[0], tournament_id)["tournament"]["round"] == 1
    finally:
        operator.call("DELETE", "/pauses", game="CALABAZA")
    await director.advance(tournament_id)
    assert t.pairings(clients[0], tournament_id, 2)

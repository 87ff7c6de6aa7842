"""Making, finding, entering and ending tournaments."""

import pytest

from tests.support import tournaments as t
from tests.support.rest import Rest


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"rounds": 0}, "rounds"),
        ({"rounds": 21}, "rounds"),
        ({"maxPlayers": 1}, "maxPlayers"),
        ({"breakSeconds": -1}, "breakSeconds"),
        ({"name": "x" * 41}, "name"),
        ({"startsAt": "2020-01-01T00:00:00Z"}, "startsAt"),
        ({"startsAt": "2999-01-01T00:00:00Z"}, "startsAt"),
        ({"table": {"seats": 99}}, "table.seats"),
        ({"table": {"turnSeconds": 1}}, "table.turnSeconds"),
        ({"table": {"seed": "known"}}, "table.seed"),
        ({"table": {"seatOrder": "RANDOM"}}, "table.seatOrder"),
        ({"table": {"moves": ["any"]}}, "table.moves"),
        ({"table": {"bots": ["EASY"]}}, "table.bots"),
        ({"table": {"fillAfterSeconds": 0}}, "table.fillAfterSeconds"),
    ],
)
def test_what_makes_no_sense_is_refused_by_name(guest, given, field):
    error = guest().refusal("createTournament", **t.wanted(**given))

    assert (error["code"], error["field"]) == ("INVALID_INPUT", field)


def test_it_always_has_a_clock_and_a_repeated_request_makes_one(guest):
    ana = guest()
    made = t.host(ana, table={"turnSeconds": None}, name=" Sunday cup ", requestId="once")

    assert (made["turnSeconds"], made["name"], made["myStatus"]) == (60, "Sunday cup", "ACTIVE")
    assert t.host(ana, table={"turnSeconds": None}, name="Sunday cup", requestId="once") == made
    assert ana.refusal("createTournament", **t.wanted(2, requestId="once"))["field"] == "requestId"


def test_a_private_one_is_seen_only_by_its_members_and_by_its_code(guest, spectator):
    ana, bo = guest(), guest()
    made = t.host(ana)
    path = f"/tournaments/{made['id']}"

    for outsider in (bo, spectator):
        assert t.standings(outsider, made["id"]) is None
        for suffix in ("", "/standings", "/pairings", "/stream"):
            assert Rest(outsider).request("GET", path + suffix).status_code == 404
        assert made["id"] not in str(Rest(outsider).get("/tournaments"))
    assert bo.refusal("joinTournament", tournamentId=made["id"])["code"] == "NOT_FOUND"
    assert bo.refusal("withdrawFromTournament", tournamentId=made["id"])["code"] == "NOT_FOUND"
    assert Rest(spectator).get(f"/tournament-invitations/{made['inviteCode']}")["id"] == made["id"]


def test_a_tables_code_and_a_tournaments_do_not_lead_to_each_other(guest):
    ana, bo = guest(), guest()

    assert bo.refusal("joinTable", inviteCode=t.host(ana)["inviteCode"])["code"] == "NOT_FOUND"
    error = bo.on(language="es").refusal("joinTournament", inviteCode=ana.create()["inviteCode"])
    assert error["message"] == "Ningún torneo tiene ese código."


def test_a_teacher_runs_it_without_playing_and_only_they_may(guest):
    teacher, ana, bo = guest(), guest(), guest()
    made = t.host(teacher, 3, hostPlays=False)
    which = {"tournamentId": made["id"]}
    t.change(ana, "joinTournament", inviteCode=made["inviteCode"])

    assert teacher.refusal("startTournament", **which)["code"] == "WRONG_STATUS"
    t.change(bo, "joinTournament", inviteCode=made["inviteCode"])
    for mutation in ("startTournament", "endTournament"):
        assert ana.refusal(mutation, **which)["code"] == "NOT_ALLOWED"
    assert ana.refusal("removeTournamentPlayer", playerId=bo.id, **which)["code"] == "NOT_ALLOWED"
    t.change(teacher, "startTournament", **which)
    (pairing,) = t.seated(teacher, made["id"], 1)
    assert teacher.table(pairing["tableId"])["mySeat"] is None
    assert t.change(teacher, "endTournament", **which)["isOpen"] is False
    t.settle_round([ana, bo], made["id"], 1)
    assert t.points_by_id(t.finished(teacher, made["id"])) == {ana.id: 1, bo.id: 0}


def test_ending_it_before_the_start_cancels_it(guest):
    ana, bo = guest(), guest()
    made = t.host(ana)

    for _ in range(2):
        assert t.change(ana, "endTournament", tournamentId=made["id"])["status"] == "CANCELLED"
    assert bo.refusal("joinTournament", inviteCode=made["inviteCode"])["code"] == "WRONG_STATUS"


def test_withdrawing_before_the_start_frees_the_place(guest):
    ana, bo = guest(), guest()
    made = t.host(ana, maxPlayers=3)
    t.change(bo, "joinTournament", inviteCode=made["inviteCode"])
    t.withdraw(bo, made["id"])
    t.withdraw(bo, made["id"])

    assert t.standings(ana, made["id"])["tournament"]["playerCount"] == 1
    assert Rest(bo).get("/tournaments", mine=True)["tournaments"] == []


def test_a_program_or_one_whom_the_host_blocks_cannot_enter(guest):
    ana, bo, program = guest(), guest(), guest()
    ana.mutate("blockPlayer", "done", playerId=bo.id)
    program.query("mutation { declareProgram { error { code } } }")
    code = t.host(ana)["inviteCode"]

    for client in (bo, program):
        assert client.refusal("joinTournament", inviteCode=code)["code"] == "NOT_ALLOWED"
    t.change(program, "joinTournament", inviteCode=t.host(ana, allowsPrograms=True)["inviteCode"])


def test_a_whole_match_over_rest(guest):
    clients = guest(), guest()
    ana, bo = map(Rest, clients)
    body = t.wanted(table={"game": "CALABAZA", "calabaza": {}})
    made = ana.post("/tournaments", body, headers={"Idempotency-Key": "k"})
    path = f"/tournaments/{made['id']}"

    assert ana.post("/tournaments", body, headers={"Idempotency-Key": "k"}) == made
    assert ana.request("POST", "/tournaments", body | {"startsAt": "soon"}).status_code == 422
    bo.post(f"/tournament-invitations/{made['inviteCode']}/join")
    with bo.stream(f"{path}/stream") as messages:
        ana.post(f"{path}/start")
        table_id = messages.until(lambda report: report["myTableId"])[-1]["data"]["myTableId"]
        bo.post(f"/tables/{table_id}/resign")
        messages.until(lambda report: report["tournament"]["status"] == "FINISHED")
    (pairing,) = ana.get(f"{path}/pairings", playerId=clients[1].id)["pairings"]
    assert sorted(seat["result"] for seat in pairing["seats"]) == ["FORFEITED", "WON"]
    assert ana.get(f"{path}/standings")["myStanding"]["points"] == 1


def test_a_players_own_are_paged_and_filtered(guest):
    ana = guest()
    made = [t.host(ana)["id"] for _ in range(3)]
    t.change(ana, "endTournament", tournamentId=made[1])
    page = Rest(ana).get("/tournaments", mine=True, first=2)
    rest = Rest(ana).get("/tournaments", mine=True, after=page["nextCursor"])
    cancelled = Rest(ana).get("/tournaments", mine=True, status="CANCELLED")["tournaments"]

    assert [each["id"] for each in page["tournaments"] + rest["tournaments"]] == made[::-1]
    assert [each["id"] for each in cancelled] == [made[1]]

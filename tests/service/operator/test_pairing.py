import json

import pytest

from tests.support.backstage import all_at_once
from tests.support.client import play
from tests.support.operators import SECOND_KEY, Operator
from tests.support.rest import Rest

METADATA = {"league": "Otoño <b>", "round": 3, "ids": [2**70, None, {"a": 1.5}]}


def test_a_backends_user_is_always_the_same_player_and_keeps_their_name(operator):
    racing = all_at_once([lambda: operator.user("Ana", "user/1 ñ")] * 6)
    again = operator.user("Other", " user/1 ñ ")

    assert {client.id for client in racing} == {again.id}
    assert {Rest(client).get("/me")["name"] for client in (*racing, again)} == {"Ana"}
    assert operator.user("Ana", "USER/1 ñ").id != again.id
    (found,) = operator.get("/players", externalId="user/1 ñ")["players"]
    assert (found["id"], found["externalId"], found["issuers"]) == (
        again.id,
        "user/1 ñ",
        ["backend"],
    )
    assert operator.post("/tokens", {"externalId": "nameless"})["player"]["name"]
    unfit = operator.post("/tokens", {"externalId": "wordy", "name": "x" * 41})
    assert unfit["player"]["name"].startswith("Guest ")


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "externalId"),
        ({"externalId": " "}, "externalId"),
        ({"externalId": "x" * 201}, "externalId"),
        ({"externalId": 7}, "externalId"),
    ],
)
def test_a_bad_sign_in_names_its_field(operator, body, field):
    problem = operator.problem("POST", "/tokens", body)
    assert (problem["status"], problem["field"]) == (422, field)


def test_paired_players_play_at_once_and_only_webhooks_carry_the_metadata(
    operator, receiver, guest
):
    players = [operator.user("Ana"), guest("Bo")]
    table = operator.pair(
        players, seats=3, bots=["RANDOM"], metadata=METADATA, visibility="PRIVATE"
    )

    assert (table["status"], table["metadata"]) == ("PLAYING", METADATA)
    for seat, player in enumerate(players):
        (listed,) = Rest(player).get("/me/tables")["tables"]
        assert (listed["id"], listed["mySeat"]) == (table["id"], seat)
        for path in (f"/tables/{table['id']}/{part}" for part in ("events", "record")):
            assert "league" not in json.dumps([listed, Rest(player).get(path)])
        assert "league" not in json.dumps(Rest(player).get("/me/export"))

    result = play(players, table["id"])["result"]
    ended = receiver.wait_for("game.ended", tableId=table["id"])
    assert ended["result"]["winners"] == result["winners"]
    assert all(hook["data"]["metadata"] == METADATA for hook in receiver.hooks(tableId=table["id"]))
    rematch = players[0].do("rematch", tableId=table["id"])
    assert operator.get(f"/tables/{rematch['id']}")["metadata"] is None


@pytest.mark.parametrize("seats", [2, 3])
def test_the_backend_hears_of_the_end_even_if_nobody_stays(operator, receiver, seats):
    players = [operator.user(), operator.user()]
    table = operator.pair(players, seats=seats, metadata={"match": 1})
    for player in players:
        player.do("leaveTable", tableId=table["id"])

    ended = receiver.wait_for("game.ended", tableId=table["id"])
    status = "FINISHED" if seats == 2 else "ABANDONED"
    assert (ended["status"], ended["metadata"]) == (status, {"match": 1})


def test_only_the_operator_can_call_off_a_binding_pairing(operator):
    ana, bo = operator.user(), operator.user()
    playing = operator.pair([ana, bo], binding=True)
    waiting = operator.pair([ana, bo], seats=3, binding=True)["id"]

    assert playing["binding"]
    assert not Rest(bo).get(f"/tables/{playing['id']}")["canAbort"]
    for refusal in (
        bo.refusal("abortGame", tableId=playing["id"]),
        ana.refusal("cancelTable", tableId=waiting),
        ana.refusal("removePlayer", tableId=waiting, playerId=bo.id),
    ):
        assert (refusal["code"], "organiser" in refusal["message"]) == ("NOT_ALLOWED", True)
    assert operator.post(f"/tables/{waiting}/end")["status"] == "ABANDONED"
    assert bo.do("resign", tableId=playing["id"])["status"] == "FINISHED"
    assert not operator.get(f"/tables/{ana.do('rematch', tableId=playing['id'])['id']}")["binding"]
    assert bo.do("abortGame", tableId=operator.pair([ana, bo])["id"])["status"] == "ABANDONED"


def test_a_seat_that_is_left_over_can_be_joined(operator, guest):
    table = operator.pair([operator.user()], "CALABAZA", seats=2, calabaza={"deck": {"cats": 10}})
    assert table["status"] == "WAITING"
    assert guest().do("joinTable", inviteCode=table["inviteCode"])["status"] == "PLAYING"
    assert table["options"]["deck"]["cats"] == 10


def test_a_repeated_pairing_gives_one_table_even_across_a_rotation(operator, node, http):
    players, key = [operator.user(), operator.user()], {"Idempotency-Key": "round 1"}
    tables = all_at_once(
        [lambda: operator.pair(players, headers=key, metadata={"a": 1, "b": 2})] * 4
    )
    rotated = Operator(node, http, SECOND_KEY)
    tables.append(rotated.pair(players, headers=key, metadata={"b": 2, "a": 1}))

    assert len({table["id"] for table in tables}) == 1
    assert len(Rest(players[1]).get("/me/tables")["tables"]) == 1
    other = {"game": "KUMBHA", "seats": 2, "players": [players[1].id]}
    assert operator.problem("POST", "/tables", other, headers=key)["field"] == "Idempotency-Key"


def test_a_bad_pairing_names_its_cause_and_seats_nobody(operator):
    ana, bo, banned = (operator.user().id for _ in range(3))
    operator.post(f"/players/{banned}/ban")
    nobody = "p_" + "a" * 24
    for change, status, field, words in [
        ({"players": []}, 422, "players", "at least one"),
        ({"players": [ana, ana]}, 422, "players", "only one seat"),
        ({"bots": ["EASY"]}, 422, "players", "do not fit"),
        ({"players": [ana, nobody]}, 404, "players", nobody),
        ({"players": [ana, "{x}"]}, 404, "players", "{x}"),
        ({"players": [ana, banned]}, 403, "players", banned),
        ({"metadata": "text"}, 422, "metadata", "object"),
        ({"metadata": {"a": "x" * 2041}}, 422, "metadata", "2049"),
        ({"metadata": {"a": float("nan")}}, 422, "metadata", "finite"),
        ({"metadata": {"a": "\ud800"}}, 422, "metadata", "Unicode"),
        ({"metadata": {"a": json.loads("[" * 16 + "]" * 16)}}, 422, "metadata", "16 levels"),
        ({"rated": True, "seed": "s"}, 422, "rated", "seed"),
        ({"seats": 99}, 422, "seats", "99"),
    ]:
        body = json.dumps({"game": "KUMBHA", "seats": 2, "players": [ana, bo]} | change)
        headers = {"Content-Type": "application/json"}
        problem = operator.problem("POST", "/tables", content=body, headers=headers)
        assert (problem["status"], problem["field"]) == (status, field), problem
        assert words in problem["detail"]
    assert operator.get("/tables", playerId=ana)["tables"] == []
    assert operator.get("/audit", playerId=ana, action="PAIR")["entries"] == []

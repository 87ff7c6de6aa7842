import pytest

from tests.support.client import play, seat_all
from tests.support.rest import Rest

BOARD = "state { ... on KumbhaState { __typename bagCount board { x y color size } } }"


@pytest.mark.parametrize(("game", "seats"), [("KUMBHA", 2), ("CALABAZA", 2), ("CALABAZA", 1)])
def test_a_whole_game_is_played_and_reviewed(guest, spectator, game, seats):
    players = [Rest(guest(name)) for name in ("Ana", "Bo")[:seats]]
    table = players[0].create(game, seats, seed="over rest")
    path = f"/tables/{table['id']}"
    for player in players[1:]:
        table = player.post(f"{path}/join")
    while table["toAct"] is not None:
        table = players[table["toAct"]].move(table)

    watcher = Rest(spectator)
    log = watcher.get(f"{path}/events", first=1000)
    assert table["status"] == "FINISHED"
    assert log["tableVersion"] == table["version"]
    assert [(event["typename"], event["text"]) for event in log["events"]] == [
        (event["__typename"], event["text"]) for event in spectator.events(table["id"])
    ]
    assert log["events"][-1]["result"] == table["result"]
    assert (
        watcher.get(f"{path}/recent-events", last=2, beforeVersion=4)["events"]
        == (log["events"][1:3])
    )
    assert watcher.get(f"{path}/positions/{table['moveCount']}")["state"] == table["state"]
    assert watcher.get(f"{path}/positions/0", reveal=True)["moveCount"] == 0
    record = watcher.get(f"{path}/record")
    assert (record["seed"], len(record["moves"])) == ("over rest", table["moveCount"])
    assert players[0].post(f"{path}/rematch")["id"] == watcher.get(path)["rematchTableId"]
    rematch_id = players[-1].post(f"{path}/decline-rematch")["rematchTableId"]
    assert not watcher.get(f"/tables/{rematch_id}")["seats"][len(players) - 2]["reserved"]


def test_a_game_begun_over_rest_is_finished_over_graphql(spectator):
    signed_in = Rest(spectator).post("/players", {"name": "Ana"})
    ana = spectator.on()
    ana.token = signed_in["token"]
    table = Rest(ana).create("KUMBHA", bots=["MEDIUM"], seed="both")
    table = ana.wait_for(table["id"], lambda t: t["isMyTurn"])
    Rest(ana).move(table)

    play([ana], table["id"])

    over_rest = Rest(ana).get(f"/tables/{table['id']}")
    assert over_rest["status"] == "FINISHED"
    whole = """result { winners isDraw ending reason text story standings {
        seat team rank verdict payoff forfeited wasAway score ratingChange { delta } } }"""
    assert over_rest["result"] == ana.table(table["id"], whole)["result"]
    state = ana.table(table["id"], BOARD)["state"]
    assert state.pop("__typename") == over_rest["state"]["typename"]
    assert state == {name: over_rest["state"][name] for name in state}


def test_legal_moves_come_by_branch_and_a_hint_is_one_of_them(guest):
    players = [guest("Ana"), guest("Bo")]
    table = players[0].table(seat_all(players, seed="branches"))
    mover, path = Rest(players[table["toAct"]]), f"/tables/{table['id']}"
    everything = mover.get(f"{path}/legal-moves", moveNumber=1, first=1000)
    branch = everything["branches"][0]

    narrowed = mover.get(f"{path}/legal-moves", moveNumber=1, prefix=branch["prefix"], first=1)
    (suggestion,) = mover.get(f"{path}/hint", first=1)["suggestions"]

    assert (narrowed["totalCount"], narrowed["moves"]) == (branch["count"], [branch["example"]])
    assert suggestion["move"] in everything["moves"]


def test_emoting_resigning_and_leaving(guest):
    ana, bo, cy = players = [guest(name) for name in ("Ana", "Bo", "Cy")]
    path = f"/tables/{seat_all(players, visibility='PRIVATE', botDelayMs=60000)}"

    Rest(ana).post(f"{path}/emotes", {"emote": "GOOD_LUCK"})
    (said,) = Rest(bo).get(f"{path}/recent-events", last=1)["events"]
    assert (said["emote"], said["phrase"]["text"]) == ("GOOD_LUCK", "Good luck!")
    assert Rest(bo).post(f"{path}/resign")["seats"][1]["botReason"] == "RESIGNED"
    assert Rest(bo).problem("POST", f"{path}/reclaim")["code"] == "NOT_ALLOWED"
    assert Rest(cy).request("POST", f"{path}/leave").status_code == 204
    assert Rest(cy).problem("GET", path)["code"] == "NOT_FOUND"
    assert Rest(ana).post(f"{path}/reclaim")["seats"][2]["botReason"] == "LEFT"

import pytest
from typer.testing import CliRunner

from service.cli import app
from tests.support.operators import KEY
from tests.support.rest import Rest


@pytest.fixture
def admin(node):
    def run(*arguments):
        command, env = ["admin", *arguments, "--url", node.url], {"SOBREMESA_OPERATOR_KEY": KEY}
        return CliRunner().invoke(app, command, env=env, catch_exceptions=False).stdout

    yield run
    run("resume")
    assert run("resume", "--game", "kumbha") == "No game is paused.\n"


def test_a_pause_stops_every_way_to_a_new_table_and_nothing_else(
    admin, operator, guest, other_node
):
    ana, bo = guest(), guest()
    finished, waiting = operator.pair([ana, bo])["id"], ana.create()["id"]
    ana.do("resign", tableId=finished)
    admin("pause", "--game", "kumbha", "--reason", "Back at {6}.", "--translation", "ES=A las 6.")
    for mutation, given in [
        ("createTable", {"game": "KUMBHA", "seats": 2}),
        ("quickMatch", {"game": "KUMBHA"}),
        ("rematch", {"tableId": finished}),
        ("practiceFrom", {"tableId": finished, "afterMove": 0}),
    ]:
        error = ana.on(other_node).refusal(mutation, **given)
        assert error["code"] == "PAUSED"
        assert error["message"].endswith("for now. Back at {6}.")
    body = {"game": "KUMBHA", "seats": 2}
    assert Rest(ana.on(language="es")).problem("POST", "/tables", body)["detail"].endswith("las 6.")
    assert operator.problem("POST", "/tables", body | {"players": [ana.id]})["code"] == "PAUSED"
    assert ana.query("{ pauses { game reason } }") == [{"game": "KUMBHA", "reason": "Back at {6}."}]
    table = bo.do("joinTable", tableId=waiting)
    mover = (ana, bo)[table["toAct"]]
    assert mover.move(mover.table(waiting))["moveCount"] == 1
    ana.create("CALABAZA")
    admin("resume", "--game", "kumbha")
    ana.create()
    assert operator.get("/audit", action="PAUSE")["entries"][0]["game"] == "KUMBHA"


def test_the_pause_of_all_games_is_separate_from_a_games_own(admin, operator, guest):
    ana = guest()
    admin("pause", "--game", "kumbha")
    assert admin("pause") == "paused  KUMBHA\npaused  all games\n"
    assert ana.refusal("createTable", game="CALABAZA", seats=2)["code"] == "PAUSED"
    assert admin("resume") == "paused  KUMBHA\n"
    assert Rest(ana).get("/pauses") == [{"game": "KUMBHA", "reason": None}]
    unknown = {"translations": [{"language": "xx", "reason": "?"}]}
    assert operator.problem("POST", "/pauses", unknown)["field"] == "translations"
    ana.create("CALABAZA")


def test_a_pairing_takes_a_position_and_client_metadata(operator, guest):
    players = guest(), guest()
    first = operator.pair(players, seed="s")
    move = players[first["toAct"]].table(first["id"])["legalMoves"][0]["notation"]
    table = operator.pair(players, seed="s", moves=[move], clientMetadata="round 3")
    assert (table["moveCount"], table["clientMetadata"]) == (1, "round 3")

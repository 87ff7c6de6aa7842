"""Brisca, installed beside the wheel in a fresh environment."""

import json
import sys
import time

import psutil
import pytest

from tests.support.client import PATIENCE_SECONDS, Client, FaultError, play, seat_all
from tests.support.fresh_environment import BRISCA, FreshEnvironment
from tests.support.processes import Node
from tests.support.redis_server import RedisServer

STATE = "state { ... on BriscaState { hand { suit rank } stockCount faceUp { suit } points } }"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return FreshEnvironment(tmp_path_factory.mktemp("brisca"), BRISCA)


@pytest.fixture(scope="module")
def redis():
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="module")
def node(installed, redis):
    with installed.node(redis.url, games="Brisca") as running:
        yield running


@pytest.fixture
def ana(node, http):
    return Client(node, http).sign_in("Ana")


def test_it_is_short_and_imports_only_the_public_package():
    lines = [line for file in BRISCA.rglob("*.py") for line in file.read_text().splitlines()]
    imported = {
        line.split()[1].split(".")[0] for line in lines if line.startswith(("from ", "import "))
    }
    assert len(lines) < 300
    assert imported - set(sys.stdlib_module_names) == {"brisca", "sobremesa"}


def test_every_command_finds_it(installed):
    assert "kept all" in installed.run("sobremesa check-game brisca")
    assert "kept all" in installed.run("sobremesa check-game ' Brisca' --games 1")
    schema = installed.run("sobremesa schema")
    assert "union GameState = CalabazaState | KumbhaState | BriscaState" in schema
    assert '"""The card under the stock, which is drawn last."""\n  faceUp: BriscaCard\n' in schema
    arena = json.loads(
        installed.run("sobremesa arena brisca medium random --games 4 --jobs 2 --json")
    )
    assert sum(entrant["share"] for entrant in arena["entrants"]) == pytest.approx(1)


def test_its_exchange_is_sound_too(installed):
    check = "check_game(Brisca(), options=Options(exchange=True), games=12)"
    program = f"from brisca.rules import *; from sobremesa import check_game; print({check})"
    # A game without an exchange has 40 moves.
    assert int(installed.run(f"python -c '{program}'")) > 12 * 40


def test_only_the_chosen_games_are_hosted_with_their_own_words(ana):
    query = "{ games { kind summary rules options { path kind label default } } }"
    (game,) = ana.on(language="es").query(query)
    assert (game["kind"], game["summary"][:8]) == ("BRISCA", "Llévate ")
    assert "la muestra" in game["rules"]
    assert game["options"] == [
        {"path": "exchange", "kind": "BOOLEAN", "label": "Cambio de la muestra", "default": "false"}
    ]


def test_a_game_over_graphql_has_a_hint_a_review_and_a_record(ana, node, installed):
    seeds = {"seed": "review", "botSeed": "review"}
    table = ana.create("BRISCA", bots=["HARD"], brisca={"exchange": True}, **seeds)
    table = play([ana], table["id"], moves=0)
    table_id = table["id"]
    assert len(ana.table(table_id, STATE)["state"]["hand"]) == 3
    hint = "{ hint { suggestions { winChance move { notation label } } } }"
    best = ana.query(f'{{ hint(tableId: "{table_id}") {hint} }}')["hint"]["suggestions"][0]
    assert best["move"]["label"].startswith("Play the ")
    ana.move(table, best["move"]["notation"])

    table = play([ana], table_id)
    assert sum(standing["score"] for standing in table["result"]["standings"]) == 120
    assert table["result"]["text"].endswith("The most points out of 120 win.")
    story = ana.table(table_id, "result { story }")["result"]["story"]
    assert story.endswith(f" took {table['result']['standings'][0]['score']} of the 120 points.")
    # The search ran in a process of its own, and no move was left to the fallback.
    assert psutil.Process(node.pid).children()
    assert "replaced a bot" not in node.logs

    asking = f'{{ gameReview(tableId: "{table_id}") {{ review {{ accuracy decisionCount }} }} }}'
    deadline = time.monotonic() + 3 * PATIENCE_SECONDS
    while (review := ana.query(asking)["review"]) is None:
        assert time.monotonic() < deadline
        time.sleep(0.2)
    assert review["decisionCount"] >= 19
    assert 0 <= review["accuracy"] <= 100

    record = ana.query(f'{{ gameRecord(tableId: "{table_id}") {{ json }} }}')["json"]
    assert "Ana ha jugado" in installed.run("sobremesa replay - --language es", record)

    again = play([ana], ana.do("practiceFrom", tableId=table_id, afterMove=36)["id"])
    record = ana.query(f'{{ gameRecord(tableId: "{again["id"]}") {{ json }} }}')["json"]
    assert "of the 120 points." in installed.run("sobremesa replay -", record)


@pytest.mark.parametrize("strength", [2, 6])
def test_it_is_played_at_a_strength(ana, node, strength):
    table = play([ana], ana.create("BRISCA", bots=["HARD"], strength=strength)["id"], moves=3)
    assert ana.table(table["id"], "seats { strength }")["seats"][1] == {"strength": strength}
    assert table["moveCount"] >= 5
    assert "replaced a bot" not in node.logs


def test_a_game_over_rest_keeps_each_hand_secret(ana, node, http):
    bo = Client(node, http).sign_in("Bo")
    url = f"{node.url}/v1/tables/{seat_all([ana, bo], 'BRISCA')}"
    table = http.get(url).json()
    assert (table["state"]["typename"], table["state"]["hand"]) == ("BriscaState", None)

    while table["toAct"] is not None:
        headers, number = (ana, bo)[table["toAct"]].headers, table["moveCount"] + 1
        page = http.get(f"{url}/legal-moves?moveNumber={number}", headers=headers).json()
        move = {"move": page["moves"][0]["notation"], "moveNumber": number}
        table = http.post(f"{url}/moves", json=move, headers=headers).json()

    assert (table["status"], table["moveCount"]) == ("FINISHED", 40)
    events = http.get(f"{url}/events?first=1000", headers=ana.headers).json()["events"]
    draws = [event for event in events if event["typename"] == "BriscaDrewEvent"]
    assert {(draw["seat"], draw["cards"] is None) for draw in draws} == {(0, False), (1, True)}
    assert {draw["text"] for draw in draws if draw["seat"]} == {"Bo drew from the stock."}


def test_refusals_are_worded_in_the_viewers_language(ana):
    table = play([ana], ana.create("BRISCA", bots=["RANDOM"])["id"], moves=0)
    attempt = {"tableId": table["id"], "moveNumber": table["moveCount"] + 1}
    refusals = [
        ana.on(language="es").refusal("playMove", move=m, **attempt) for m in ("exchange", "x")
    ]
    assert [refusal["message"] for refusal in refusals] == [
        "Ahora no puedes cambiar la muestra.",
        "Eso no es una jugada. Las jugadas son así: play:cups:ace | exchange.",
    ]


def test_a_node_without_it_leaves_its_tables_and_its_work_to_others(ana, redis):
    with Node(redis.url) as lacking:
        table_id = ana.create("BRISCA", bots=["EASY"])["id"]
        with pytest.raises(FaultError) as fault:
            ana.on(lacking).table(table_id)
        assert fault.value.code == "UNAVAILABLE"
        assert ana.on(lacking).query("{ myTables { tables { id } } }")["tables"] == []
        assert play([ana], table_id)["status"] == "FINISHED"
        assert ana.query("{ myStatistics { game played } }") == [{"game": "BRISCA", "played": 1}]
    assert '"level":"error"' not in lacking.logs
    assert "work failed" not in lacking.logs

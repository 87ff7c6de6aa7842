"""Each kind of game, from its deal to its verified record, through both APIs."""

import json
import random

import pytest

from service.i18n import translator_for
from service.replay.checking import check_record
from service.replay.reading import read_record
from service.replay.telling import tell
from tests.kinds.serve import ALL_RULES
from tests.support.backstage import HOUR, rewind
from tests.support.redis_server import wait_until

OPTIONS = {"raids": {"raids": {"windowMs": 300}}}
SEATS = {"brisca": 4, "partners": 4}


class OverGraphql:
    def __init__(self, client):
        self.client = client
        self.create, self.table = client.create, client.table

    def _ask(self, field, table_id, select, arguments=""):
        return self.client.query(f'{{ {field}(tableId: "{table_id}" {arguments}) {{ {select} }} }}')

    def branches(self, table_id, number, prefix):
        arguments = f'moveNumber: {number} prefix: "{prefix}" first: 0'
        select = "page { branches { prefix count example { notation } } }"
        return self._ask("legalMoves", table_id, select, arguments)["page"]["branches"]

    def play(self, table_id, move, number):
        error = self.client.mutate("playMove", tableId=table_id, move=move, moveNumber=number)
        return error["error"] and error["error"]["code"]

    def hint(self, table_id):
        return self._ask("hint", table_id, "hint { suggestions { move { notation } } }")["hint"]

    def review(self, table_id):
        return self._ask("gameReview", table_id, "review { decisionCount }")["review"]

    def record(self, table_id):
        return self._ask("gameRecord", table_id, "json")["json"]


class OverRest:
    def __init__(self, client):
        self.client = client

    def _call(self, path, body=None, **query):
        url, method = f"{self.client.node.url}/v1/tables{path}", "POST" if body else "GET"
        headers = self.client.headers
        return self.client.http.request(method, url, json=body, params=query, headers=headers)

    def _get(self, path, **query):
        return self._call(path, **query).raise_for_status().json()

    def create(self, game, seats, **given):
        body = {"game": game, "seats": seats, "botDelayMs": 0} | given
        return self._call("", body).raise_for_status().json()

    def table(self, table_id):
        return self._get(f"/{table_id}")

    def branches(self, table_id, number, prefix):
        page = self._get(f"/{table_id}/legal-moves", moveNumber=number, prefix=prefix, first=0)
        return page["branches"]

    def play(self, table_id, move, number):
        reply = self._call(f"/{table_id}/moves", {"move": move, "moveNumber": number})
        return None if reply.is_success else reply.json()["code"]

    def hint(self, table_id):
        return self._get(f"/{table_id}/hint")

    def review(self, table_id):
        reply = self._call(f"/{table_id}/review").raise_for_status()
        return reply.json() if reply.status_code == 200 else None

    def record(self, table_id):
        return json.dumps(self._get(f"/{table_id}/record"))


def next_decision(api, table_id):
    """The table once its person must decide or it is over. Windows are left to pass."""

    def is_ready():
        table = api.client.table(table_id, "status isMyTurn reactionWindow { seconds }")
        return table["status"] == "FINISHED" or (table["isMyTurn"] and not table["reactionWindow"])

    wait_until(is_ready, "a decision", seconds=120)
    return api.table(table_id)


def choose_in_steps(api, table, choose):
    branch = {"prefix": "", "count": None}
    while branch["count"] != 1:
        branch = choose(api.branches(table["id"], table["moveCount"] + 1, branch["prefix"]))
    return branch["example"]["notation"]


@pytest.mark.parametrize("over", [OverGraphql, OverRest])
@pytest.mark.parametrize("key", ALL_RULES)
async def test_a_game_has_bots_a_timeout_a_hint_a_review_and_a_true_record(
    key, over, guest, node, service, tmp_path
):
    api, seats, choose = over(guest()), SEATS.get(key, 3), random.Random(1).choice
    setup = {"seed": "kinds", "botSeed": "kinds", "turnSeconds": HOUR} | OPTIONS.get(key, {})
    bots = ["MEDIUM", "RANDOM", "RANDOM"][: seats - 1]
    table_id = api.create(key.upper(), seats, bots=bots, **setup)["id"]

    table = next_decision(api, table_id)
    hinted = api.hint(table_id)["suggestions"][0]["move"]["notation"]
    assert api.play(table_id, hinted, table["moveCount"] + 1) is None

    table = next_decision(api, table_id)
    await rewind(service, table_id, HOUR + 60)
    api.client.wait_for(table_id, lambda later: later["moveCount"] > table["moveCount"])

    while (table := next_decision(api, table_id))["status"] == "PLAYING":
        move = choose_in_steps(api, table, choose)
        assert api.play(table_id, move, table["moveCount"] + 1) is None
    assert "Ana ran out of time." in [event["text"] for event in api.client.events(table_id)]
    assert len(table["result"]["standings"]) == seats

    (file := tmp_path / "game.json").write_text(api.record(table_id))
    record, spanish = read_record(str(file)), translator_for("es")
    played = check_record(record, service.catalogue, spanish)
    assert played.table.move_count == table["moveCount"]
    assert "Ana ha" in "\n".join(tell(record, played, spanish))

    if key != "brisca":
        # Its review is long, and tests/plug_ins/ has one.
        wait_until(lambda: api.review(table_id), "the review", seconds=180)
        assert api.review(table_id)["decisionCount"] > 0
    assert "replaced a bot" not in node.logs
    assert '"level":"error"' not in node.logs

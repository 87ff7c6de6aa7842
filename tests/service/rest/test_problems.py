import re
import sys

import httpx
import pytest

from service.model.errors import FaultCode, UserErrorCode
from service.rest.app import rest_app
from service.rest.problems import STATUSES
from tests.support.client import Client, seat_all
from tests.support.processes import Node
from tests.support.redis_server import RedisServer
from tests.support.rest import Rest

JSON = {"Content-Type": "application/json"}
# From 3.14, Python reads JSON as deep as its stack allows.
_LIMITS_DEPTH = sys.version_info < (3, 14)
TABLE = {"game": "CALABAZA", "seats": 2}


def test_every_code_has_a_status():
    assert STATUSES.keys() == {*UserErrorCode, *FaultCode}


def test_a_refused_move_has_the_code_words_and_field_of_graphql(guest):
    players = [guest().on(language="es") for _ in "12"]
    table = players[0].table(seat_all(players, "CALABAZA"))
    mover, other = players[table["toAct"]], players[1 - table["toAct"]]
    for client, move, number, status in [
        (other, "draw", 1, 409),
        (mover, "draw", 7, 409),
        (mover, "spray", 1, 422),
        (mover, "dance", 1, 422),
    ]:
        body = {"move": move, "moveNumber": number}
        problem = Rest(client).problem("POST", f"/tables/{table['id']}/moves", body)
        error = client.refusal("playMove", tableId=table["id"], **body)
        assert problem["status"] == status
        assert (problem["code"], problem["detail"], problem.get("field")) == tuple(error.values())


@pytest.mark.parametrize(
    ("body", "field", "detail"),
    [
        ({"seats": 2}, "game", "The field “game” is required."),
        (TABLE | {"game": "kumbha"}, "game", "The game must be one of CALABAZA, KUMBHA."),
        (TABLE | {"seats": "2"}, "seats", "The number of seats must be a whole number."),
        (TABLE | {"seats": True}, "seats", "The number of seats must be a whole number."),
        (TABLE | {"seats": 2**31}, "seats", "The number of seats must fit in 32 bits."),
        (TABLE | {"rated": None}, "rated", "The value of “rated” must be true or false."),
        (TABLE | {"bots": "EASY"}, "bots", "The value of “bots” must be a list."),
        (TABLE | {"seed": 7}, "seed", "The seed must be a string."),
        (TABLE | {"calabaza": []}, "calabaza", "The value of “calabaza” must be an object."),
        (TABLE | {"requestId": "1"}, "requestId", "This request has no field named “requestId”."),
        (
            TABLE | {"calabaza": {"deck": {"cats": 1.5}}},
            "calabaza.deck.cats",
            "The value of “calabaza.deck.cats” must be a whole number.",
        ),
    ],
)
def test_a_bad_field_is_named(guest, body, field, detail):
    problem = Rest(guest()).problem("POST", "/tables", body)
    assert (problem["code"], problem["field"], problem["detail"]) == (
        "INVALID_INPUT",
        field,
        detail,
    )


@pytest.mark.parametrize(
    ("content", "headers", "status", "words"),
    [
        (b'{"name": }', JSON, 400, "at character 10"),
        (b'{"name": "\xff"}', JSON, 400, "UTF-8"),
        (b"[" * 50_000, JSON, 400, "cannot be read" if _LIMITS_DEPTH else "at character 50001"),
        (b"[]", JSON, 422, "JSON object"),
        (rb'{"name": "\ud800"}', JSON, 422, "name must be valid Unicode"),
        (rb'{"\ud800": 1}', JSON, 422, "valid Unicode"),
        (b'{"name": "Ana"}', {}, 415, "Content-Type"),
        (b" " * 200_000, JSON, 413, "larger than"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_body_is_explained(spectator, content, headers, status, words):
    problem = Rest(spectator).problem("POST", "/players", content=content, headers=headers)
    assert problem["status"] == status
    assert words in problem["detail"]


def test_the_frameworks_own_errors_are_translated_problems(spectator):
    rest = Rest(spectator.on(language="es"))
    wrong_method = rest.request("PUT", "/me")

    assert (wrong_method.status_code, wrong_method.headers["allow"]) == (
        405,
        "DELETE, GET, HEAD, PATCH",
    )
    assert wrong_method.json()["detail"] == "Esta dirección solo admite DELETE, GET, HEAD, PATCH."
    assert (
        rest.problem("GET", "/lobby", first="x")["detail"]
        == "La cantidad de resultados debe ser un número entero."
    )
    nowhere = rest.problem("GET", "/nowhere")
    assert nowhere["code"] == "NOT_FOUND"
    assert nowhere["detail"] != Rest(spectator).problem("GET", "/nowhere")["detail"]


def test_a_missing_or_wrong_token_is_challenged(spectator):
    rest = Rest(spectator)
    missing = rest.request("POST", "/tables", TABLE)
    wrong = rest.request("GET", "/tables/any", headers={"Authorization": "Bearer wrong"})

    assert missing.status_code == wrong.status_code == 401
    assert missing.headers["www-authenticate"] == "Bearer"
    assert wrong.headers["www-authenticate"] == 'Bearer error="invalid_token"'


def test_a_rate_and_an_outage_say_when_to_retry_and_are_counted(http):
    with RedisServer() as redis, Node(redis.url, bots=False, sign_ins_per_minute=1) as node:
        ana = Client(node, http).sign_in()
        path = f"/tables/{ana.create()['id']}"
        limited = Rest(ana).request("POST", "/players")
        counts = http.get(f"{node.url}/metrics").text
        redis.kill()
        unavailable = Rest(ana).request("GET", path)
        with Rest(ana).stream(f"{path}/stream") as messages:
            streamed = messages.next()

    assert (limited.status_code, unavailable.status_code) == (429, 503)
    for reply in (limited, unavailable):
        assert int(reply.headers["retry-after"]) == reply.json()["retryAfterSeconds"] > 0
    assert (streamed["event"], streamed["data"]) == ("problem", unavailable.json())
    assert 'sobremesa_errors_total{code="RATE_LIMITED"} 1.0' in counts
    assert re.search(r'route="/v1/players",status="429"} 1\.0', counts)


@pytest.mark.parametrize("path", ["/v1/lobby", "/v1/lobby/stream"])
async def test_a_bug_is_an_internal_error_that_tells_nothing(service, path):
    service.lobby.newest_first = None
    transport = httpx.ASGITransport(
        rest_app(service.actions, service.settings), raise_app_exceptions=False
    )
    async with httpx.AsyncClient(transport=transport, base_url="http://sobremesa") as client:
        reply = await client.get(path)

    assert (reply.status_code, reply.json()["code"]) == (500, "INTERNAL")
    assert "NoneType" not in reply.text

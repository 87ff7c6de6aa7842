"""Trailing slashes, fields that no route takes, and text that is not Unicode."""

import json
import re

import pytest

from tests.support.client import seat_all
from tests.support.documents import print_openapi
from tests.support.rest import Rest

AS_JSON = {"content-type": "application/json"}
HALF_A_PAIR = "a\ud800"


def test_a_path_may_end_in_a_slash(guest):
    ana = Rest(guest())
    table = ana.post("/tables/", {"game": "KUMBHA", "seats": 2})
    assert ana.get(f"/tables/{table['id']}/")["mySeat"] == 0
    assert ana.client.http.head(f"{ana.client.node.url}/v1/games/").status_code == 200


@pytest.mark.parametrize("nothing", [b"", b"{}", b"null"])
def test_a_join_with_a_stray_field_changes_nothing(guest, nothing):
    table, bo = guest().create(seats=3), Rest(guest())
    path = f"/tables/{table['id']}/join"
    assert bo.problem("POST", path, {"seet": 2})["field"] == "seet"
    assert bo.problem("POST", path, seet=2)["field"] == "seet"
    assert "application/json" in bo.problem("POST", path, content=b"seet=2")["detail"]
    assert bo.get(f"/tables/{table['id']}", _=1)["mySeat"] is None
    assert bo.post(path, content=nothing, headers=AS_JSON)["mySeat"] == 1


@pytest.mark.parametrize("nothing", [b"", b"{}", b"null", b"\r\n"])
def test_a_route_without_a_body_takes_only_an_empty_one(guest, nothing):
    player = guest()
    bo, resign = Rest(player), f"/tables/{seat_all([guest(), player])}/resign"
    assert bo.problem("POST", resign, {"seet": 2})["field"] == "seet"
    assert "takes no body" in bo.problem("POST", resign, content=b"seet=2")["detail"]
    assert bo.post(resign, content=nothing, headers=AS_JSON)["status"] == "FINISHED"


def test_half_of_a_surrogate_pair_is_refused_in_every_field_of_every_body(guest):
    ana, document = guest(), json.loads(print_openapi())
    table_id, tried = ana.create()["id"], 0
    for path, operations in document["paths"].items():
        url = ana.node.url + re.sub(r"\{\w+\}", "0", path.replace("{tableId}", table_id))
        for method in operations.keys() - {"get"}:
            names = re.findall(r"schemas/(\w+)", json.dumps(operations[method].get("requestBody")))
            schemas = (document["components"]["schemas"][name] for name in names)
            fields = [field for schema in schemas for field in schema.get("properties", ())]
            values = (HALF_A_PAIR, [HALF_A_PAIR], {HALF_A_PAIR: 1})
            for body in [{HALF_A_PAIR: 1}, *({f: value} for f in fields for value in values)]:
                reply = ana.http.request(
                    method, url, content=json.dumps(body), headers=ana.headers | AS_JSON
                )
                assert reply.status_code == 422, (path, body)
                tried += 1
    assert tried > 100


@pytest.mark.parametrize(
    "request_",
    [
        {"query": 'mutation { signInAsGuest(name: "a\\ud800") { token } }'},
        {"query": "query($id: ID!) { table(id: $id) { id } }", "variables": {"id": HALF_A_PAIR}},
        {"query": "{ me { id } }", "operationName": HALF_A_PAIR},
    ],
)
def test_graphql_refuses_half_of_a_surrogate_pair(node, http, request_):
    reply = http.post(f"{node.url}/graphql", content=json.dumps(request_), headers=AS_JSON)
    assert reply.status_code < 500
    assert reply.json()["errors"][0]["extensions"]["code"] != "INTERNAL"

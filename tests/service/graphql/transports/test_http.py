import json

import pytest

from service.graphql.transports.graphiql import EXAMPLE
from tests.support.toy_graphql import code_of, serve_toy

JSON = "application/json"
GRAPHQL_RESPONSE = "application/graphql-response+json"


async def test_the_context_gets_the_callers_headers_and_address_once(toy):
    headers = {"Authorization": "Bearer abc", "Accept-Language": "es"}
    response = await toy.post("{ caller }", headers=headers)
    assert response.json() == {"data": {"caller": ["Bearer abc", "es", "127.0.0.1"]}}
    assert response.headers["Cache-Control"] == "no-store"
    assert toy.world.contexts == 1


async def test_get_runs_queries_but_no_mutation(toy):
    query = "query ($t: String!) { echo(text: $t) }"
    response = await toy.http.get("/", params={"query": query, "variables": '{"t": "पानी 🎃"}'})
    assert response.json() == {"data": {"echo": "पानी 🎃"}}
    refusal = await toy.http.get("/", params={"query": "mutation { write }"})
    assert (refusal.status_code, refusal.headers["Allow"]) == (405, "POST")
    assert toy.world.writes == 0


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"null",
        b"3",
        b"{}",
        b"\xff\xfe",
        b'{"query": "\xff"}',
        b'[{"query": "{ echo }"}]',
        b'{"query": 3}',
        b'{"query": "{ echo }", "variables": []}',
        b'{"query": "{ echo }", "variables": {"n": NaN}}',
        b'{"query": "{ echo }", "variables": {"n": 1e999}}',
        b'{"query": "{ echo }", "extensions": {"persistedQuery": 1}}',
        rb'{"query": "{ echo }", "variables": {"t": "\ud83c"}}',
        rb'{"query": "{ echo }", "operationName": "\udc00"}',
        pytest.param(b'{"query": "{ echo }", "variables": ' + b'{"a":' * 9000, id="deep"),
        pytest.param(b'{"query": ' + b"9" * 9000 + b"}", id="long number"),
    ],
)
async def test_a_body_that_is_no_request_gets_400_in_json(toy, body):
    response = await toy.http.post("/", content=body, headers={"Content-Type": JSON})
    assert (response.status_code, code_of(response.json())) == (400, "BAD_REQUEST")


@pytest.mark.parametrize("depth", [300, 800, 900, 950])
async def test_a_deeply_nested_variable_is_the_clients_mistake(toy, depth):
    body = '{"query": "query ($t: String!) { echo(text: $t) }", "variables": {"t": %s}}'
    body %= "[" * depth + "]" * depth
    response = await toy.http.post("/", content=body, headers={"Content-Type": JSON})
    assert code_of(response.json()) == "BAD_REQUEST"


@pytest.mark.parametrize("parameters", ["query=%ff", "query=%ed%a0%80", "query={echo}&variables={"])
async def test_a_malformed_url_gets_400(toy, parameters):
    response = await toy.http.get(f"/?{parameters}")
    assert (response.status_code, code_of(response.json())) == (400, "BAD_REQUEST")


@pytest.mark.parametrize(
    ("accept", "media_type", "status"),
    [
        ("*/*", JSON, 200),
        (JSON, JSON, 200),
        (GRAPHQL_RESPONSE, GRAPHQL_RESPONSE, 400),
        (f"*/*, {GRAPHQL_RESPONSE}", GRAPHQL_RESPONSE, 400),
        (f"{GRAPHQL_RESPONSE};q=0.5, {JSON}", JSON, 200),
        (f"{GRAPHQL_RESPONSE}, {JSON}, text/event-stream, multipart/mixed", GRAPHQL_RESPONSE, 400),
        ("image/png", JSON, 406),
        (f"{JSON};q=much", JSON, 406),
    ],
)
async def test_accept_sets_the_type_and_status_of_a_refusal(toy, accept, media_type, status):
    response = await toy.post("{ nothing }", headers={"Accept": accept})
    assert response.status_code == status
    assert response.headers["Content-Type"] == f"{media_type}; charset=utf-8"


async def test_other_methods_types_and_subscriptions_are_told_what_to_use(toy):
    put = await toy.http.put("/", json={"query": "{ echo }"})
    assert (put.status_code, put.headers["Allow"]) == (405, "GET, POST")
    form = await toy.http.post("/", data={"query": "mutation { write }"})
    assert form.status_code == 415
    subscription = await toy.post("subscription { count(to: 1) }")
    assert subscription.status_code == 406
    assert "text/event-stream" in subscription.text


async def test_a_browser_gets_graphiql_with_our_example_unless_it_is_off(toy):
    page = await toy.http.get("/?q=kept-by-graphiql", headers={"Accept": "text/html"})
    assert page.headers["Content-Type"].startswith("text/html")
    assert f"const EXAMPLE_QUERY = {json.dumps(EXAMPLE.read_text())};" in page.text
    async with serve_toy(graphiql=False) as plain:
        refusal = await plain.http.get("/", headers={"Accept": "text/html,*/*"})
    assert code_of(refusal.json()) == "BAD_REQUEST"

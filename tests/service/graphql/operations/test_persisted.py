import json
from hashlib import sha256

import pytest

from service.graphql.operations import persisted
from tests.support.toy_graphql import code_of, serve_toy

QUERY = "{ echo }"


def naming(query, version=1):
    digest = sha256(query.encode()).hexdigest()
    return {"persistedQuery": {"version": version, "sha256Hash": digest}}


async def test_a_hash_works_on_every_transport_once_its_text_was_sent(toy):
    accept = {"Accept": "application/graphql-response+json"}
    miss = await toy.post(None, extensions=naming(QUERY), headers=accept)
    assert miss.status_code == 200
    assert miss.json()["errors"][0]["message"] == "PersistedQueryNotFound"
    assert code_of(miss.json()) == "PERSISTED_QUERY_NOT_FOUND"

    expected = (await toy.post(QUERY, extensions=naming(QUERY))).json()
    assert expected == {"data": {"echo": "hello"}}
    by_get = await toy.http.get("/", params={"extensions": json.dumps(naming(QUERY))})
    assert by_get.json() == expected
    by_sse = await toy.post(None, extensions=naming(QUERY), headers={"Accept": "text/event-stream"})
    assert '"hello"' in by_sse.text
    async with toy.socket() as socket:
        await socket.send(type="subscribe", id="1", payload={"extensions": naming(QUERY)})
        assert (await socket.receive())["payload"] == expected


async def test_a_socket_tells_of_a_miss_in_a_result_and_takes_the_retry_under_the_same_id(toy):
    query = "{ again: echo }"
    async with toy.socket() as socket:
        await socket.send(type="subscribe", id="1", payload={"extensions": naming(query)})
        miss = await socket.receive()
        assert miss["type"] == "next"
        assert miss["payload"]["errors"][0]["message"] == "PersistedQueryNotFound"
        retry = {"query": query, "extensions": naming(query)}
        await socket.send(type="subscribe", id="1", payload=retry)
        assert (await socket.receive())["payload"] == {"data": {"again": "hello"}}


@pytest.mark.parametrize("extensions", [naming("{ other }"), naming(QUERY, version=2)])
async def test_a_wrong_hash_or_version_stores_nothing(toy, extensions):
    assert code_of((await toy.post(QUERY, extensions=extensions)).json()) == "BAD_REQUEST"
    assert "data" not in (await toy.post(None, extensions=extensions)).json()


async def test_old_queries_are_forgotten(monkeypatch):
    monkeypatch.setattr(persisted, "CAPACITY_BYTES", 2000)
    async with serve_toy() as toy:
        for query in (QUERY + " " * n for n in range(10)):
            await toy.post(query, extensions=naming(query))
        response = await toy.post(None, extensions=naming(QUERY))
    assert code_of(response.json()) == "PERSISTED_QUERY_NOT_FOUND"

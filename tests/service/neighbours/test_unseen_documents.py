import asyncio

import httpx
import pytest

from service.graphql.operations import documents
from service.graphql.operations.documents import Documents
from service.graphql.operations.errors import InvalidOperationError
from service.graphql.operations.workload import Workload
from service.model.errors import ServiceError
from service.model.settings import Settings
from service.pacing import Share, charge_to
from tests.support.processes import Node
from tests.support.redis_server import RedisServer
from tests.support.toy_graphql import SCHEMA, code_of

PADDING = " " * 1000


class Meter:
    def __init__(self):
        self.charges = []

    def wait_for(self, context):
        return 0

    async def charge(self, context, milliseconds):
        self.charges.append(milliseconds)


def asked_by(share, cache, query):
    async def ask():
        charge_to(share)
        return await cache.get(query)

    return asyncio.create_task(ask())


async def messages(cache, query):
    with pytest.raises(InvalidOperationError) as invalid:
        await cache.get(query)
    return [error.formatted for error in invalid.value.errors]


async def test_a_short_invalid_document_is_metered_and_read_once():
    meter = Meter()
    cache = Documents(SCHEMA, Settings(), meter)
    (first,), (again,) = [await messages(cache, "{ ecko }") for _ in range(2)]
    assert first == again
    assert first["locations"] == [{"line": 1, "column": 3}]
    assert "Did you mean 'echo'" in first["message"]
    assert len(meter.charges) == 1


async def test_names_are_not_suggested_for_many_errors():
    query = "{" + " ".join(f"... on Node{n} {{ name }}" for n in range(19)) + "}"
    errors = await messages(Documents(SCHEMA, Settings()), query)
    assert [each["message"] for each in errors] == [f"Unknown type 'Node{n}'." for n in range(19)]


async def test_one_client_cannot_push_out_what_others_share(monkeypatch):
    monkeypatch.setattr(documents, "CAPACITY_BYTES", 50_000)
    monkeypatch.setattr(documents, "TRIAL_CAPACITY_BYTES", 50_000)
    cache, (ana, bo, flooder) = Documents(SCHEMA, Settings()), (Share(), Share(), Share())
    common = await asked_by(ana, cache, "{ echo }")
    await asked_by(bo, cache, "{ echo }")
    for number in [*range(20)] * 2:
        await asked_by(flooder, cache, f"{{ a{number}: echo }}")
    assert await asked_by(ana, cache, "{ echo }") is common


async def test_one_socket_holds_only_its_part_of_the_documents(monkeypatch):
    cache, socket = Documents(SCHEMA, Settings()), Workload()
    one, other = await cache.get("{ a: echo }"), await cache.get("{ b: echo }")
    monkeypatch.setattr(documents, "HELD_BY_ONE_BYTES", one.size)
    with (
        cache.held(one, socket),
        cache.held(one, socket),
        cache.held(other, Workload()),
        pytest.raises(ServiceError, match="TOO_MANY_SUBSCRIPTIONS"),
        cache.held(other, socket),
    ):
        pass
    with cache.held(other, socket):
        pass


async def test_neither_a_heavy_reader_nor_a_paused_redis_holds_up_others_documents():
    async def ask(node, query, client=None):
        async with httpx.AsyncClient(timeout=60, trust_env=False, verify=False) as fresh:
            return (await (client or fresh).post(node.graphql_url, json={"query": query})).json()

    with RedisServer() as redis, Node(redis.url, bots=False, validation_ms_per_minute=1) as node:
        async with httpx.AsyncClient(timeout=60, trust_env=False, verify=False) as heavy:
            assert code_of(await ask(node, "{ b }" + PADDING, heavy)) == "BAD_REQUEST"
            assert code_of(await ask(node, "{ c }", heavy)) == "RATE_LIMITED"
        assert (await ask(node, "{ languages }" + PADDING))["data"]["languages"]

        redis.command("CLIENT", "PAUSE", 60_000, "WRITE")
        replies = await asyncio.gather(*(ask(node, "{ a: languages }" + PADDING) for _ in range(8)))
        redis.command("CLIENT", "UNPAUSE")
        assert all(reply["data"]["a"] for reply in replies)


async def test_a_document_that_grows_pushes_out_the_oldest_and_at_last_itself(monkeypatch):
    monkeypatch.setattr(documents, "TRIAL_CAPACITY_BYTES", 50_000)
    cache = Documents(SCHEMA, Settings())
    old, growing = await cache.get("{ a: echo }"), await cache.get("{ b: echo }")
    cache._grow(growing, 50_000 - growing.size)
    assert await cache.get(growing.query) is growing
    assert old.query not in cache._on_trial
    cache._grow(growing, 1)
    assert await cache.get(growing.query) is not growing

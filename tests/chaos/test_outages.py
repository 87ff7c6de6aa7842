"""What a client and an operator see while Redis or a node is in trouble."""

import asyncio
import json
import signal

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.chaos.audit import audit
from tests.chaos.clients import SIGN_IN, UPDATES, Clients
from tests.chaos.matches import CREATE, play_one
from tests.support.processes import Node, Worker, running
from tests.support.redis_server import RedisServer, free_port, wait_until
from tests.support.redis_topologies import cluster

WAITING_TABLE = {"game": "KUMBHA", "seats": 2}


@pytest.fixture(scope="module")
def redis():
    with RedisServer("appendonly yes", "appendfsync always") as redis:
        yield redis


@pytest.fixture(scope="module")
def node(redis):
    with Node(redis.url, log_level="debug") as node:
        yield node


def scrape(process):
    families = text_string_to_metric_families(httpx.get(f"{process.url}/metrics", timeout=30).text)
    totals = {}
    for sample in (sample for family in families for sample in family.samples):
        totals[sample.name] = totals.get(sample.name, 0) + sample.value
    return totals


def redis_gauges(process):
    metrics = scrape(process)
    return {name: metrics[f"sobremesa_redis_{name}"] for name in ("up", "writable")}


def post(node, query, token):
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.post(node.graphql_url, json={"query": query}, headers=headers, timeout=30)


def assert_retryable(response):
    (error,) = response.json()["errors"]
    assert error["extensions"]["code"] == "UNAVAILABLE"
    assert error["extensions"]["retryAfterSeconds"] >= 1


@pytest.mark.parametrize(("harm", "cure"), [("kill", "start"), ("freeze", "thaw")])
async def test_while_redis_is_down_calls_are_retryable_and_then_it_recovers(
    redis, node, harm, cure
):
    async with Clients(node.url) as clients:
        token, player_id = await clients.sign_in()
        getattr(redis, harm)()
        try:
            assert_retryable(post(node, "{ me { id } }", token))
            assert not node.is_ready()
            assert redis_gauges(node) == {"up": 0, "writable": 0}
            assert (await asyncio.to_thread(httpx.get, f"{node.url}/healthz")).status_code == 200
        finally:
            getattr(redis, cure)()
        node.wait_until_ready()
        assert await clients.call("{ me { id } }", token) == {"id": player_id}


async def test_while_redis_is_full_writes_are_retryable_and_reads_work(redis, node):
    async with Clients(node.url) as clients:
        token, player_id = await clients.sign_in()
        redis.command("CONFIG", "SET", "maxmemory", 1)
        try:
            assert_retryable(post(node, SIGN_IN, token))
            assert post(node, "{ me { id } }", token).json() == {"data": {"me": {"id": player_id}}}
            assert redis_gauges(node) == {"up": 1, "writable": 0}
        finally:
            redis.command("CONFIG", "SET", "maxmemory", 0)
        assert "errors" not in post(node, SIGN_IN, token).json()
        assert redis_gauges(node) == {"up": 1, "writable": 1}


def test_a_replica_shows_as_not_writable(redis, node):
    redis.command("REPLICAOF", "127.0.0.1", free_port())
    try:
        assert redis_gauges(node) == {"up": 1, "writable": 0}
    finally:
        redis.command("REPLICAOF", "NO", "ONE")
    assert redis_gauges(node) == {"up": 1, "writable": 1}


def test_a_dead_shard_shows_as_not_writable():
    with cluster() as redis, Node(redis.url, bots=False, **redis.settings) as node:
        assert redis_gauges(node) == {"up": 1, "writable": 1}
        redis.servers[0].kill()
        assert redis_gauges(node) == {"up": 1, "writable": 0}
        assert node.is_ready()


def test_a_user_without_channel_rights_is_told_so_in_one_sentence():
    with RedisServer("user ana on >hunter2 ~* resetchannels +@all") as redis:
        node = Node(f"redis://ana:hunter2@127.0.0.1:{redis.port}").start(wait=False)
        assert node.wait() == 1
    (line,) = node.logs.splitlines()
    assert line.endswith("its user may not run PUBLISH, and needs +@pubsub and &sm:*.")
    assert "hunter2" not in line


async def test_a_game_shows_in_the_metrics_and_leaves_no_secret_in_the_logs(node):
    async with Clients(node.url) as clients:
        match = await play_one(clients)
        token = match.players[0][0]
        query = "query($id: ID!) { table(id: $id) { seed inviteCode moveCount } }"
        table = await clients.call(query, token, id=match.table_id)
    code = table["inviteCode"]
    for path in (f"/v1/invitations/{code}?token={token}", f"/graphql?query={code}", f"/{code}"):
        await asyncio.to_thread(httpx.get, node.url + path)

    metrics = scrape(node)
    assert metrics["sobremesa_moves_total"] == table["moveCount"]
    assert metrics["sobremesa_graphql_operations_total"] > len(match.acknowledged)
    assert metrics["sobremesa_requests_total"] > len(match.players)
    assert metrics["sobremesa_bot_seconds_count"] > 0
    wait_until(lambda: scrape(node)["sobremesa_subscribers"] == 0, "the streams to be counted out")

    lines = [json.loads(line) for line in node.logs.splitlines()]
    assert all(line["request_id"] for line in lines if line["message"] == "Request")
    assert [secret for secret in (token, code, table["seed"]) if secret in node.logs] == []


async def test_a_game_goes_on_elsewhere_when_its_node_and_its_worker_are_stopped():
    with RedisServer() as redis:
        old = Node(redis.url, bots=False, drain_seconds=3), Worker(redis.url)
        new = Node(redis.url)
        with running(*old, new):
            async with Clients(old[0].url) as clients:

                async def stop_the_old():
                    for process in old:
                        process.signal(signal.SIGTERM)
                    wait_until(lambda: "Stopping" in old[0].logs, "the node to hear the signal")
                    readiness = await asyncio.to_thread(httpx.get, f"{old[0].url}/readyz")
                    assert readiness.json() == {"status": "draining"}
                    assert await clients.sign_in()
                    assert [await asyncio.to_thread(process.wait) for process in old] == [0, 0]
                    clients.urls = [new.graphql_url]

                await audit(clients, [await play_one(clients, {4: stop_the_old})])
                assert clients.tally["streams resumed"] >= 3
            assert all('"level":"error"' not in process.logs for process in old)


async def test_a_stopping_node_ends_its_http_streams_cleanly(redis):
    with Node(redis.url, bots=False) as node:
        async with Clients(node.url) as clients, httpx.AsyncClient(timeout=30) as http:
            token, _ = await clients.sign_in()
            table = (await clients.mutate(CREATE, token, input=WAITING_TABLE))["table"]
            request = {"query": UPDATES, "variables": table}
            headers = {"accept": "text/event-stream"}
            async with http.stream("POST", node.graphql_url, json=request, headers=headers) as sse:
                async for line in sse.aiter_lines():
                    if "tableUpdates" in line and '"errors"' not in line:
                        node.signal(signal.SIGTERM)
        assert node.wait() == 0
    assert '"level":"error"' not in node.logs

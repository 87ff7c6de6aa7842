"""What logs, metrics and spans say about a game, on a node that exports to a real OTLP port."""

import json

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from prometheus_client.parser import text_string_to_metric_families

from service.store import keys
from tests.support.client import Client, FaultError, play, seat_all
from tests.support.processes import Node
from tests.support.redis_server import RedisServer, wait_until
from tests.support.webhooks import Receiver

TRACE_ID = "0af7651916cd43dd8448eb211c80319c"


@pytest.fixture(scope="module")
def collector():
    with Receiver() as receiver:
        receiver.answer = lambda _: (200, {"Content-Length": "0"})
        yield receiver


@pytest.fixture(scope="module")
def redis():
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="module")
def node(redis, collector):
    traced = Node(redis.url, rate_limits="off")
    traced.env |= {
        "OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{collector.server_port}",
        "OTEL_BSP_SCHEDULE_DELAY": "50",
    }
    with traced:
        yield traced


@pytest.fixture
def measure(node, http):
    """Adds up the samples of a metric that have these labels."""

    def total(name, **labels):
        families = text_string_to_metric_families(http.get(f"{node.url}/metrics").text)
        samples = (sample for family in families for sample in family.samples)
        return sum(
            s.value for s in samples if s.name == name and labels.items() <= s.labels.items()
        )

    return total


def lines_of(node, **facts):
    lines = [json.loads(line) for line in node.logs.splitlines()]
    return [line for line in lines if facts.items() <= line.items()]


def spans_in(collector):
    return [
        span
        for _, body in collector.requests[:]
        for resource in ExportTraceServiceRequest.FromString(body).resource_spans
        for scope in resource.scope_spans
        for span in scope.spans
    ]


def test_an_operation_is_named_by_its_root_fields_and_never_by_the_client(node, http, measure):
    query = """query Chosen { __typename alias: games { name } ...Parts ...Parts }
        fragment Parts on Query { ... { again: games { name } me { id } } }"""
    assert "errors" not in http.post(node.graphql_url, json={"query": query}).json()
    assert "errors" in http.post(node.graphql_url, json={"query": "{ invented }"}).json()

    for field in ("games", "me"):
        assert measure("sobremesa_graphql_operations_total", type="query", field=field) == 1
        assert measure("sobremesa_graphql_seconds_count", field=field) == 1
    (line,) = lines_of(node, fields=["games", "me"])
    assert (line["message"], line["route"], line["operation"]) == ("Request", "/graphql", "query")
    told = http.get(f"{node.url}/metrics").text + node.logs
    assert [word for word in ("Chosen", "alias", "Parts", "invented") if word in told] == []


def test_operations_on_a_socket_are_logged_and_their_failures_counted(node, http, measure):
    client = Client(node, http)
    with client.subscribe("mutation { signInAsGuest { token } }") as answers:
        answers.next()
    with pytest.raises(FaultError):
        client.query("{ myTables { __typename } }")
    failing = "subscription { myTableUpdates { __typename } }"
    with client.subscribe(failing) as updates, pytest.raises(FaultError):
        updates.next()

    assert lines_of(node, message="Operation", fields=["signInAsGuest"], failed=False)
    assert lines_of(node, message="Operation", fields=["myTableUpdates"])
    for field, count in {"signInAsGuest": 0, "myTables": 1, "myTableUpdates": 1}.items():
        assert measure("sobremesa_graphql_failures_total", field=field) == count


def test_a_connected_player_counts_once_and_a_spectator_not_at_all(guest, spectator, measure):
    ana = guest()
    table_id = ana.create()["id"]
    with ana.follow(table_id) as one, ana.follow(table_id) as two, spectator.follow(table_id) as by:
        for updates in (one, two, by):
            updates.next()
        assert measure("sobremesa_connected_players") == 1
    wait_until(lambda: measure("sobremesa_connected_players") == 0, "the player to be gone")


def test_a_move_gives_spans_for_the_operation_redis_and_the_bot(guest, collector):
    ana = guest()
    table_id = seat_all([ana], bots=["RANDOM"], seed="spans")
    play([ana], table_id, moves=4)

    def family(name):
        """The names of the children of the spans with this name."""
        spans = spans_in(collector)
        parents = {span.span_id for span in spans if span.name == name}
        return {span.name for span in spans if span.parent_span_id in parents}

    wait_until(lambda: {"bot think", "redis table_commit"} <= family("work move"), "a bot's spans")
    wait_until(lambda: "mutation playMove" in family("POST /graphql"), "a move's spans")
    assert "redis table_commit" in family("mutation playMove")
    spans = spans_in(collector)
    at_table = {s.name for s in spans for a in s.attributes if a.value.string_value == table_id}
    assert {"mutation playMove", "work move"} <= at_table
    assert [s.name for s in spans if s.name.startswith("redis") and not s.parent_span_id] == []


def test_spans_continue_the_callers_trace_and_hold_no_secret(node, http, guest, collector):
    ana, bo = guest("Anastasia"), guest()
    table = ana.create("CALABAZA", seed="a-secret-seed")
    code = table["inviteCode"]
    assert http.get(f"{node.url}/v1/invitations/{code}", headers=bo.headers).status_code == 200
    bo.do("joinTable", inviteCode=code)
    ana.refusal("playMove", tableId=table["id"], move="a-secret-move", moveNumber=1)
    headers = ana.headers | {"traceparent": f"00-{TRACE_ID}-b7ad6b7169203331-01"}
    http.get(f"{node.url}/v1/tables/{table['id']}?a-secret-query", headers=headers)

    def continued():
        return {span.name for span in spans_in(collector) if span.trace_id.hex() == TRACE_ID}

    wait_until(lambda: len([name for name in continued() if "GET" in name]) == 1, "the last span")
    assert {"GET /v1/tables/{tableId}", "redis table_read"} <= continued()
    exported = b"".join(body for _, body in collector.requests)
    secrets = (code, "a-secret", "Anastasia", "sm:", ana.id, ana.token.partition(".")[2])
    assert [secret for secret in secrets if secret.encode() in exported] == []


def test_a_table_is_counted_from_its_start_to_its_end(guest, measure):
    ana, bo = guest(), guest()
    before = measure("sobremesa_running_tables")
    table = ana.create()
    assert measure("sobremesa_running_tables") == before
    bo.do("joinTable", inviteCode=table["inviteCode"])
    assert measure("sobremesa_running_tables") == before + 1
    ana.do("resign", tableId=table["id"])
    assert measure("sobremesa_running_tables") == before


def test_a_table_that_ended_unseen_drops_out_of_the_count(redis, measure):
    before = measure("sobremesa_running_tables")
    empty = next(key for key in map(keys.running, range(64)) if not redis.command("EXISTS", key))
    redis.command("SADD", empty, "t_ended")
    assert measure("sobremesa_running_tables") == before
    assert not redis.command("EXISTS", empty)

"""Compressed streams give each push at once, and only if the operator and the client agree."""

import pytest
from websockets.sync.client import connect

from tests.support.processes import Node

FOLLOW = "subscription($id: ID!) { tableUpdates(tableId: $id) { events { text } } }"


@pytest.fixture(scope="module")
def compressing_node(shared_redis):
    with Node(shared_redis.url, bots=False, compress_streams=True) as running:
        yield running


@pytest.fixture(params=["off", "on"])
def server(request, other_node, compressing_node):
    """A node, and whether it compresses."""
    return (compressing_node, True) if request.param == "on" else (other_node, False)


def test_a_socket(server, guest):
    node, compresses = server
    with connect(node.socket_url, subprotocols=["graphql-transport-ws"]) as socket:
        extensions = socket.response.headers.get("Sec-WebSocket-Extensions", "")
    assert ("permessage-deflate" in extensions) == compresses
    ana = guest().on(node)
    table_id = ana.create()["id"]
    with ana.follow(table_id) as updates:
        updates.next()
        ana.do("sendEmote", tableId=table_id, emote="HELLO")
        assert "Hello" in updates.until(lambda update: update["events"])["events"][0]["text"]


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
@pytest.mark.parametrize(
    "accept", ["text/event-stream", 'multipart/mixed;subscriptionSpec="1.0"', "rest"]
)
def test_an_http_stream(server, guest, http, accept, encoding):
    (node, compresses), ana = server, guest()
    table_id = ana.create()["id"]
    headers = {"Accept-Encoding": encoding}
    if accept == "rest":
        opening = http.stream("GET", f"{node.url}/v1/tables/{table_id}/stream", headers=headers)
    else:
        body = {"query": FOLLOW, "variables": {"id": table_id}}
        headers["Accept"] = accept
        opening = http.stream("POST", node.graphql_url, json=body, headers=headers)
    with opening as stream:
        is_gzipped = stream.headers.get("content-encoding") == "gzip"
        assert is_gzipped == (compresses and encoding == "gzip")
        lines = stream.iter_lines()
        assert any('"events"' in line for line in lines)
        ana.do("sendEmote", tableId=table_id, emote="HELLO")
        assert any("Hello" in line for line in lines)

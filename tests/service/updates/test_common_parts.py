"""Viewers on one node share what is public in their updates, and nothing else."""

import random
from contextlib import ExitStack

import pytest
from graphql import build_schema

from tests.support.client import seat_all
from tests.support.documents import print_schema
from tests.support.every_field import every_field_query
from tests.support.processes import Node

SCHEMA = build_schema(print_schema())
OTHER_SUBSCRIPTIONS = set(SCHEMA.subscription_type.fields) - {"tableUpdates"}
# A field that reads the store or takes an argument would keep an update from being reused.
LEFT_OUT = {"recentEvents", "stateAfter", "serverTime", "online", *OTHER_SUBSCRIPTIONS}
del SCHEMA.type_map["GameTable"].fields["events"]
EVERYTHING = every_field_query(SCHEMA, without=LEFT_OUT, operation="subscription")


@pytest.fixture(scope="module")
def plain_node(shared_redis):
    """A node whose executor reuses nothing."""
    with Node(shared_redis.url, bots=False, rate_limits="off", planned_execution="off") as node:
        yield node


@pytest.mark.parametrize("game", ["KUMBHA", "CALABAZA"])
def test_each_viewer_is_sent_what_they_would_be_sent_alone(guest, spectator, plain_node, game):
    players = [guest("Ana"), guest("Bo"), guest("Cy")]
    table_id = seat_all(players, game, seed="common parts")
    viewers = [*players, spectator, players[0].on(language="es")]
    choose = random.Random(1).choice
    with ExitStack() as stack:
        streams = [stack.enter_context(v.subscribe(EVERYTHING, tableId=table_id)) for v in viewers]
        tables = [stream.next()["table"] for stream in streams]
        start = tables[0]["version"]
        for number in range(24):
            mover = tables[0]["toAct"]
            # One viewer at a time follows on the other node, so nobody there shares with them.
            chosen = number % len(viewers)
            with viewers[chosen].on(plain_node).subscribe(EVERYTHING, tableId=table_id) as alone:
                alone.next()
                players[mover].move(tables[mover], choose(tables[mover]["legalMoves"])["notation"])
                updates = [stream.next() for stream in streams]
                assert updates[chosen] == alone.next()
            tables = [update["table"] for update in updates]
        for viewer, stream in zip(viewers, streams, strict=True):
            texts = [event["text"] for event in viewer.events(table_id)[start:]]
            assert [event["text"] for event in stream.events] == texts

import asyncio
import time

import pytest

from service.actions.caller import Caller
from service.model.settings import Settings
from service.model.work import Suggestion
from service.store import keys
from service.store.redis import codec
from service.store.safety.rates import Rate, RateLimiter
from tests.support.client import Client, FaultError
from tests.support.connections import connected
from tests.support.processes import Node, running
from tests.support.redis_server import RedisServer

RATES = ("sign_ins", "tables", "moves", "emotes", "hints", "profile_changes", "code_guesses")
INVITATION = "query($code: String!) { invitation(inviteCode: $code) { freeSeats } }"


@pytest.fixture(scope="module")
def two_nodes():
    settings = {f"{rate}_per_minute": 2 for rate in RATES} | {"max_subscriptions_per_player": 2}
    with RedisServer() as redis:
        nodes = [Node(redis.url, bots=False, **settings) for _ in range(2)]
        with running(*nodes):
            yield redis, nodes


@pytest.fixture
def both(two_nodes, http):
    """One player, on each of two nodes."""
    redis, nodes = two_nodes
    redis.command("FLUSHALL")
    ana = Client(nodes[0], http).sign_in()
    return ana, ana.on(nodes[1])


def assert_limited(action):
    with pytest.raises(FaultError) as fault:
        action()
    assert fault.value.code == "RATE_LIMITED"
    assert 1 <= fault.value.extensions["retryAfterSeconds"] <= 30


@pytest.mark.parametrize(
    "action",
    [
        lambda client, table_id: client.mutate(
            "playMove", tableId=table_id, move="trade:9", moveNumber=1
        ),
        lambda client, table_id: client.do("sendEmote", tableId=table_id, emote="WOW"),
        lambda client, _: client.mutate("rename", "", name="Again"),
        lambda client, _: client.query(INVITATION, code="BBBBBB"),
        lambda client, _: client.mutate("joinTable", inviteCode="BBBBBB"),
    ],
    ids=["moves", "emotes", "renames", "previews", "invite codes"],
)
def test_a_rate_holds_across_nodes(both, action):
    table_id = both[0].create()["id"]
    for client in both:
        action(client, table_id)
    assert_limited(lambda: action(both[0], table_id))


def test_sign_ins_are_limited_by_address_with_retry_after(both, http):
    Client(both[1].node, http).sign_in()
    reply = http.post(
        both[0].node.graphql_url, json={"query": "mutation { signInAsGuest { token } }"}
    )
    assert reply.json()["errors"][0]["extensions"]["code"] == "RATE_LIMITED"
    assert 1 <= int(reply.headers["Retry-After"]) <= 30


def test_tables_are_limited_but_a_retry_is_free(both):
    first = both[0].create(requestId="first")
    both[1].create()
    assert_limited(both[0].create)
    assert both[1].create(requestId="first")["id"] == first["id"]


def test_right_codes_are_free_until_wrong_ones_have_used_the_allowance(both):
    code = both[0].create()["inviteCode"]
    for _ in range(5):
        assert both[0].query(INVITATION, code=code)
    both[0].query(INVITATION, code="BBBBBB")
    both[1].mutate("signInWithLinkCode", "", code="BBBBBBBB")
    assert_limited(lambda: both[1].query(INVITATION, code=code))


def test_hints_are_limited(both, two_nodes):
    table_id = both[0].create("CALABAZA", 1)["id"]
    # No worker runs here, so the answer is put where one would put it.
    hint = codec.encode("hint", [Suggestion("draw", 0.25)])
    two_nodes[0].command("HSET", keys.table(table_id), "hint_after:0", 0, "hint:0", hint)
    query = "query($id: ID!) { hint(tableId: $id) { hint { moveNumber } } }"
    for client in both:
        assert client.query(query, id=table_id)["hint"]
    assert_limited(lambda: both[0].query(query, id=table_id))


def test_a_players_subscriptions_are_limited_across_nodes(both):
    table_id = both[0].create()["id"]
    with both[0].follow(table_id) as one, both[1].follow(table_id) as two:
        one.next()
        two.next()
        with both[0].follow(table_id) as three, pytest.raises(FaultError) as fault:
            three.next()
    assert fault.value.code == "TOO_MANY_SUBSCRIPTIONS"


@pytest.mark.parametrize(
    ("one", "other", "are_alike"),
    [
        ("2001:db8::1", "2001:db8::ffff", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
    ],
)
def test_addresses_share_a_rate_only_within_one_network(one, other, are_alike):
    networks = {Caller(None, None, None, address).network for address in (one, other)}
    assert (len(networks) == 1) == are_alike


def test_validating_new_documents_is_limited_but_known_ones_stay_free(http):
    def long_query(alias):
        return f"{{ {alias}: games {{ {'id name ' * 100} }} }}"

    with RedisServer() as redis, Node(redis.url, bots=False, validation_ms_per_minute=1) as node:
        client = Client(node, http)
        assert client.query(long_query("first"))
        with pytest.raises(FaultError) as fault:
            client.query(long_query("second"))
        assert fault.value.code == "RATE_LIMITED"
        assert client.query(long_query("first"))


async def test_moves_paid_ahead_on_several_nodes_stay_near_the_allowance():
    # A batch is ten, and the allowance refills by one in 60 ms.
    settings = Settings(moves_per_minute=1000)
    with RedisServer() as redis:
        async with connected(redis.url) as connection:
            nodes = [RateLimiter(connection, settings) for _ in range(3)]
            began, allowed = time.monotonic(), 0
            for _ in range(150):
                moves = (node.spend_prepaid(Rate.MOVE, "ana") for node in nodes * 3)
                outcomes = await asyncio.gather(*moves, return_exceptions=True)
                allowed += outcomes.count(None)
            refilled = (time.monotonic() - began) * 1000 / 60
    assert 1000 - 30 <= allowed <= 1000 + 10 + refilled

import asyncio

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.toy_graphql import LEGACY, MODERN, SECRET, rate_limited, serve_toy, until

NEWS = "subscription { news { text } }"
RESULT = {MODERN: "next", LEGACY: "data"}
both = pytest.mark.parametrize("protocol", [MODERN, LEGACY])


async def refusal(socket, id_):
    message = await socket.receive()
    assert (message["type"], message["id"]) == ("error", id_)
    [error] = (
        message["payload"] if socket.connection.subprotocol == MODERN else [message["payload"]]
    )
    assert SECRET not in error["message"]
    return error["extensions"]["code"]


async def ask(socket, query):
    await socket.start("asked", query)
    result = await socket.receive()
    assert await socket.receive() == {"id": "asked", "type": "complete"}
    return result["payload"]["data"]


@both
async def test_every_kind_of_operation_runs_with_a_context_of_its_own(toy, protocol):
    async with toy.socket(protocol) as socket:
        assert await ask(socket, "{ echo }") == {"echo": "hello"}
        assert await ask(socket, "mutation { write }") == {"write": 1}
        await socket.start('"ñ', "subscription ($to: Int!) { count(to: $to) }", to=2)
        assert [await socket.receive() for _ in range(3)] == [
            {"id": '"ñ', "type": RESULT[protocol], "payload": {"data": {"count": 1}}},
            {"id": '"ñ', "type": RESULT[protocol], "payload": {"data": {"count": 2}}},
            {"id": '"ñ', "type": "complete"},
        ]
    assert toy.world.contexts == 3


@pytest.mark.parametrize(
    ("payload", "expected"),
    [
        (None, ["handshake", "fr"]),
        ({"Authorization": "given"}, ["given", "fr"]),
        ({"authorization": "given", "ACCEPT-LANGUAGE": "es"}, ["given", "es"]),
        ({"headers": {"Authorization": "given", "accept-language": "es"}}, ["given", "es"]),
        ({"Authorization": 5, "headers": []}, ["handshake", "fr"]),
    ],
)
async def test_the_init_payload_goes_before_the_handshake(toy, payload, expected):
    headers = {"Authorization": "handshake", "Accept-Language": "fr"}
    async with toy.socket(payload=payload, additional_headers=headers) as socket:
        assert await ask(socket, "{ caller }") == {"caller": [*expected, "127.0.0.1"]}


@both
@pytest.mark.parametrize(
    ("query", "variables", "code"),
    [
        ("subscription {", {}, "BAD_REQUEST"),
        ("subscription { nothing }", {}, "BAD_REQUEST"),
        (None, {}, "BAD_REQUEST"),
        ("query ($t: String!) { echo(text: $t) }", {"t": "half \ud83c"}, "BAD_REQUEST"),
        pytest.param("{ echo }" + " " * 100_000, {}, "TOO_LARGE", id="large"),
    ],
)
async def test_a_bad_operation_fails_alone(toy, protocol, query, variables, code):
    async with toy.socket(protocol) as socket:
        await socket.start("bad", query, **variables)
        assert await refusal(socket, "bad") == code
        assert await ask(socket, "{ echo }") == {"echo": "hello"}


@both
@pytest.mark.parametrize(
    ("error", "code"), [(rate_limited(), "RATE_LIMITED"), (KeyError(SECRET), "INTERNAL")]
)
async def test_a_failure_in_mid_stream_is_told_and_frees_the_id(toy, protocol, error, code):
    async with toy.socket(protocol) as socket:
        await socket.start("asked", NEWS)
        await until(lambda: toy.world.feeds)
        toy.world.publish(error)
        assert await refusal(socket, "asked") == code
        assert await ask(socket, "{ echo }") == {"echo": "hello"}


@pytest.mark.parametrize(("protocol", "stop"), [(MODERN, "complete"), (LEGACY, "stop")])
async def test_stopping_or_leaving_closes_the_generator(toy, protocol, stop):
    async with toy.socket(protocol) as socket:
        await socket.start("a", NEWS)
        await socket.start("b", NEWS)
        await until(lambda: len(toy.world.feeds) == 2)
        await socket.send(type=stop, id="a")
        await until(lambda: len(toy.world.feeds) == 1)
    await until(lambda: not toy.world.feeds)


INIT = '{"type": "connection_init"}'
SUBSCRIBE = '{"type": "subscribe", "id": "1", "payload": {"query": "subscription{news{text}}"}}'


@pytest.mark.parametrize(
    ("frames", "code"),
    [
        (["nonsense"], 4400),
        (["null"], 4400),
        ([b"\xff"], 4400),
        (["[" * 50_000], 4400),
        (['{"type": []}'], 4400),
        (['{"type": "connection_init", "payload": 3}'], 4400),
        ([r'{"type": "connection_init", "payload": {"Authorization": "\ud800"}}'], 4400),
        ([INIT, '{"type": "subscribe", "payload": {"query": "{ echo }"}}'], 4400),
        ([INIT, r'{"type": "subscribe", "id": "\ud800", "payload": {"query": "{ echo }"}}'], 4400),
        ([INIT, '{"type": "complete", "id": {}}'], 4400),
        ([INIT + " " * 100_000], 1009),
        ([SUBSCRIBE], 4401),
        ([INIT, SUBSCRIBE, SUBSCRIBE], 4409),
        ([INIT, INIT], 4429),
    ],
)
async def test_breaking_the_protocol_closes_the_socket_with_its_code(toy, frames, code):
    async with toy.socket(init=False) as socket:
        for frame in frames:
            await socket.connection.send(frame)
        assert await socket.close_code() == code


async def test_a_silent_or_foreign_client_is_closed():
    async with serve_toy(socket_init_timeout_seconds=0.05) as toy:
        async with toy.socket(init=False) as socket:
            assert await socket.close_code() == 4408
        async with toy.socket("mqtt", init=False) as socket:
            assert await socket.close_code() == 4406


async def test_the_legacy_protocol_replaces_an_id_in_use_and_can_terminate(toy):
    async with toy.socket(LEGACY) as socket:
        await socket.start("asked", NEWS)
        await until(lambda: toy.world.feeds)
        assert await ask(socket, "{ echo }") == {"echo": "hello"}
        assert not toy.world.feeds
        await socket.send(type="connection_terminate")
        assert await socket.close_code() == 1000


@pytest.mark.parametrize(("protocol", "beat"), [(MODERN, "ping"), (LEGACY, "ka")])
async def test_an_idle_socket_has_heartbeats(protocol, beat):
    async with serve_toy(heartbeat_seconds=0.02) as toy, toy.socket(protocol) as socket:
        assert [await socket.receive(skip=()) for _ in range(3)] == [{"type": beat}] * 3


async def test_a_ping_is_answered(toy):
    async with toy.socket() as socket:
        await socket.send(type="pong")
        await socket.send(type="ping")
        assert await socket.receive() == {"type": "pong"}


async def test_origins_are_open_unless_listed(toy):
    async with toy.socket(origin="https://any.example") as socket:
        assert await ask(socket, "{ echo }")
    async with serve_toy(allowed_origins="https://a.example, https://b.example") as strict:
        for origin in ("https://b.example", f"http://127.0.0.1:{strict.port}", None):
            async with strict.socket(origin=origin) as socket:
                assert await ask(socket, "{ echo }")
        with pytest.raises(InvalidStatus, match="403"):
            async with strict.socket(origin="https://any.example"):
                pass


async def test_a_socket_holds_only_so_many_operations_of_each_kind():
    async with serve_toy(max_subscriptions_per_socket=2) as toy, toy.socket() as socket:
        for id_ in "abc":
            await socket.start(id_, NEWS)
        assert await refusal(socket, "c") == "TOO_MANY_SUBSCRIPTIONS"
        for id_ in "xyz":
            await socket.start(id_, "mutation { write(gated: true) }")
            # Giving up on a mutation neither stops it nor frees its place.
            await socket.send(type="complete", id=id_)
        assert await refusal(socket, "z") == "RATE_LIMITED"
        toy.world.gate.set()
        await until(lambda: toy.world.writes == 2)
        await socket.send(type="complete", id="a")
        assert await ask(socket, "subscription { count(to: 1) }") == {"count": 1}


@both
async def test_shutdown_finishes_mutations_and_completes_no_subscription(toy, protocol):
    async with toy.socket(protocol) as socket:
        await socket.start("write", "mutation { write(gated: true) }")
        await socket.start("news", NEWS)
        await until(lambda: toy.world.feeds)
        closing = asyncio.create_task(toy.endpoint.close_streams())
        await until(lambda: not toy.world.feeds)
        toy.world.gate.set()
        await closing
        assert (await socket.receive())["payload"] == {"data": {"write": 1}}
        assert await socket.receive() == {"id": "write", "type": "complete"}
        with pytest.raises(ConnectionClosed):
            await socket.receive()
        assert await socket.close_code() == 1012
    async with toy.socket(protocol, init=False) as latecomer:
        assert await latecomer.close_code() == 1012

import asyncio

import pytest

from service.store.redis.connection import CommandError, Script
from tests.service.store.redis.test_connection import assert_unavailable
from tests.support.connections import connected, once_available
from tests.support.flaky_proxy import FlakyProxy
from tests.support.redis_server import RedisServer

ADD = Script("#!lua\nreturn redis.call('INCRBY', KEYS[1], ARGV[1])", batched=True)


def add(connection, key, amount=1):
    return connection.run(ADD, [key], [amount])


@pytest.fixture
def server():
    with RedisServer() as server:
        yield server


async def test_calls_share_a_connection_and_each_gets_its_own_reply(server):
    async with connected(server.url) as connection:
        await add(connection, "loads the script")
        replies = await asyncio.gather(*(add(connection, f"key:{n}", n) for n in range(500)))
        assert replies == list(range(500))
        assert server.command("CLIENT", "LIST").count(b"cmd=evalsha") == 1


async def test_a_refused_call_learns_why_and_spoils_no_other(server):
    server.command("SET", "word", "text")
    async with connected(server.url) as connection:
        await add(connection, "a")
        calls = [add(connection, key) for key in ("a", "word", "\ud800", "b")]
        a, word, unsendable, b = await asyncio.gather(*calls, return_exceptions=True)
    assert (a, b) == (2, 1)
    assert isinstance(word, CommandError)
    assert "not an integer" in str(word)
    assert isinstance(unsendable, UnicodeEncodeError)


async def test_a_call_that_is_cancelled_while_it_waits_is_never_sent(server):
    async with connected(server.url, redis_timeout_seconds=30) as connection:
        await add(connection, "first")
        server.freeze()
        in_flight = asyncio.create_task(add(connection, "first"))
        await asyncio.sleep(0.05)
        given_up, kept = (asyncio.create_task(add(connection, "n", n)) for n in (100, 1))
        await asyncio.sleep(0.05)
        given_up.cancel()
        in_flight.cancel()
        server.thaw()
        assert await kept == 1


async def test_a_batch_whose_replies_are_lost_is_sent_once_more(server):
    async with FlakyProxy(server.port) as proxy, connected(f"redis://127.0.0.1:{proxy.port}") as c:
        await add(c, "loads the script")
        proxy.replies_to_drop = 1
        assert await asyncio.gather(add(c, "a"), add(c, "b", 5)) == [2, 10]


async def test_those_who_wait_behind_a_silent_batch_fail_with_it(server):
    async with connected(server.url, redis_timeout_seconds=0.5) as connection:
        await once_available(lambda: add(connection, "loads the script"))
        server.freeze()
        sent = asyncio.create_task(assert_unavailable(add(connection, "sent")))
        await asyncio.sleep(0)
        await asyncio.sleep(0)
        await asyncio.gather(sent, assert_unavailable(add(connection, "waiting")))
        server.thaw()
        assert await once_available(lambda: add(connection, "later")) >= 1
        assert server.command("GET", "waiting") is None

import asyncio
import time

import pytest

from service.model.errors import FaultCode, ServiceError
from service.model.settings import Settings
from service.model.startup import StartupError
from service.store.redis.client.url import Address, parse_url
from service.store.redis.connection import CommandError, Connection, Script
from tests.support.connections import connected, once_available
from tests.support.flaky_proxy import FlakyProxy
from tests.support.redis_server import RedisServer, free_port

WRITE = Script("#!lua\nredis.call('SET', KEYS[1], ARGV[1])\nreturn {1, ARGV[1], false}")


@pytest.fixture
def server():
    with RedisServer() as server:
        yield server


@pytest.fixture
async def connection(server):
    async with connected(server.url) as connection:
        yield connection


async def assert_unavailable(call):
    with pytest.raises(ServiceError) as raised:
        await call
    assert raised.value.code == FaultCode.UNAVAILABLE
    assert raised.value.retry_after_seconds


async def test_replies_are_raw(connection):
    assert await connection.call("HSET", "key", "ñ", 1.5) == 1
    assert await connection.call("HGETALL", "key") == ["ñ".encode(), b"1.5"]
    assert await connection.call("GET", "absent") is None
    assert await connection.call("PING") == b"PONG"


async def test_a_flushed_script_is_loaded_again(connection, server):
    assert await connection.run(WRITE, ["key"], ["a"]) == [1, b"a", None]
    server.command("SCRIPT", "FLUSH")
    assert await connection.run(WRITE, ["key"], ["b"]) == [1, b"b", None]


async def test_a_mistake_is_not_an_outage(connection):
    await connection.call("SET", "key", "text")
    with pytest.raises(CommandError, match="WRONGTYPE"):
        await connection.call("HGETALL", "key")


async def test_thousands_of_callers_get_their_own_replies_though_some_are_cancelled(connection):
    await connection.call("PING")
    calls = [asyncio.create_task(connection.call("ECHO", number)) for number in range(6000)]
    await asyncio.sleep(0)
    for call in calls[::2]:
        assert call.cancel()
    assert await asyncio.gather(*calls[1::2]) == [b"%d" % n for n in range(1, 6000, 2)]


async def test_a_burst_waits_for_a_few_connections_however_long_it_takes(server):
    settings = {"redis_max_connections": 2, "redis_timeout_seconds": 0.5}
    async with connected(server.url, **settings) as connection:
        # Together these take longer than the timeout.
        calls = [connection.call("BLPOP", "absent", 0.05) for _ in range(40)]
        assert await asyncio.gather(*calls) == [None] * 40
        assert server.command("CLIENT", "LIST").count(b"cmd=blpop") == 2


async def test_a_queue_fails_as_one_when_the_server_falls_silent(server):
    settings = {"redis_max_connections": 1, "redis_timeout_seconds": 0.3}
    async with connected(server.url, **settings) as connection:
        await once_available(lambda: connection.call("PING"))
        server.freeze()
        await asyncio.gather(*(assert_unavailable(connection.call("INCR", "n")) for _ in range(9)))
        server.thaw()
        assert await once_available(lambda: connection.call("GET", "n")) == b"1"


async def test_a_stall_of_this_process_is_not_blamed_on_redis(server):
    async with connected(server.url, redis_timeout_seconds=0.3) as connection:
        await once_available(lambda: connection.call("PING"))
        asyncio.get_running_loop().call_soon(time.sleep, 0.6)
        assert await connection.call("ECHO", "heard") == b"heard"


async def test_a_stall_while_connecting_is_not_blamed_on_redis(server):
    async with connected(server.url, redis_timeout_seconds=0.3) as connection:
        asyncio.get_running_loop().call_soon(time.sleep, 0.6)
        assert await connection.call("ECHO", "heard") == b"heard"


async def test_a_cancellation_is_never_swallowed(connection):
    for turns in range(12):
        await connection.call("PING")
        call = asyncio.create_task(connection.call("BLPOP", "absent", 1))
        for _ in range(turns):
            await asyncio.sleep(0)
        call.cancel()
        await asyncio.wait([call])
        assert call.cancelled()


async def test_one_timeout_replaces_every_idle_connection(server):
    async with (
        FlakyProxy(server.port) as proxy,
        connected(f"redis://127.0.0.1:{proxy.port}?socket_timeout=0.5") as connection,
    ):
        await asyncio.gather(*(connection.call("PING") for _ in range(8)))
        proxy.silence()
        await assert_unavailable(connection.call("PING"))
        assert await asyncio.gather(*(connection.call("PING") for _ in range(8))) == [b"PONG"] * 8


async def test_a_command_whose_reply_is_lost_is_sent_once_more(server):
    async with FlakyProxy(server.port) as proxy, connected(f"redis://127.0.0.1:{proxy.port}") as c:
        await c.call("PING")
        proxy.replies_to_drop = 1
        assert await c.call("INCR", "sent") == 2


async def test_it_recovers_from_a_dead_server(connection, server):
    await connection.call("PING")
    server.kill()
    await assert_unavailable(connection.call("PING"))
    server.start()
    assert await connection.call("PING") == b"PONG"


async def test_it_gives_up_on_a_frozen_server_and_recovers(server):
    async with connected(server.url, redis_timeout_seconds=0.3) as connection:
        await once_available(lambda: connection.call("SET", "key", "value"))
        server.freeze()
        for _ in range(3):
            await assert_unavailable(connection.call("ECHO", "late"))
        server.thaw()
        assert await once_available(lambda: connection.call("GET", "key")) == b"value"


@pytest.mark.parametrize(
    ("trouble", "cure"),
    [
        ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0"),
        ("CONFIG SET min-replicas-to-write 1", "CONFIG SET min-replicas-to-write 0"),
        ("REPLICAOF 127.0.0.1 {unused_port}", "REPLICAOF NO ONE"),
    ],
)
async def test_a_server_that_refuses_writes_is_an_outage(connection, server, trouble, cure):
    assert await connection.is_writable()
    server.command(*trouble.format(unused_port=free_port()).split())
    await assert_unavailable(connection.run(WRITE, ["key"], ["a"]))
    assert await connection.call("GET", "key") is None
    assert not await connection.is_writable()
    server.command(*cure.split())
    assert await connection.is_writable()
    assert await connection.run(WRITE, ["key"], ["a"]) == [1, b"a", None]


@pytest.mark.parametrize(
    ("url", "mode", "reason"),
    [
        ("redis://:hunter2@127.0.0.1:{unused}", "standalone", "connection refused"),
        ("redis://:hunter2@127.0.0.1:{port}", "standalone", "refused the user name or password"),
        ("redis://127.0.0.1:{port}", "standalone", "needs a password"),
        ("redis://:p%40ss@127.0.0.1:{port}/99", "standalone", "no database 99"),
        ("redis://:p%40ss@127.0.0.1:{port}", "cluster", "not a Cluster"),
        ("redis://127.0.0.1:{port}", "cluster", "needs a password"),
        ("redis://:hunter2@127.0.0.1:{port}", "cluster", "refused the user name or password"),
        ("redis://:hunter2@127.0.0.1:{unused}", "cluster", "connection refused"),
        ("redis://:hunter2@127.0.0.1:{unused}", "sentinel", "connection refused"),
    ],
)
async def test_check_says_what_is_wrong_without_the_password(url, mode, reason):
    with RedisServer(password="p@ss") as server:
        url = url.format(port=server.port, unused=free_port())
        async with connected(url, redis_mode=mode) as connection:
            with pytest.raises(StartupError, match=reason) as raised:
                await connection.check()
    assert "hunter2" not in str(raised.value)
    assert "p@ss" not in str(raised.value)


@pytest.mark.parametrize(
    "url",
    [
        "localhost:6379",
        "http://:hunter2@localhost",
        "redis://:hunter2@",
        "redis://:hunter2/x@localhost",
        "redis://:hunter2@localhost/first",
        "redis://localhost?password=hunter2",
        "redis://:hunter2@one,two",
        "redis://localhost?hunter2=1",
        "redis://localhost?socket_timeout=hunter2",
        "redis://localhost?socket_timeout=0",
        "redis://localhost?ssl_cert_reqs=none",
        "rediss://localhost?ssl_cert_reqs=hunter2",
        "rediss://localhost?ssl_ca_certs=hunter2",
    ],
)
def test_a_bad_url_is_refused_without_being_quoted(url):
    with pytest.raises(StartupError, match="Redis URL") as raised:
        Connection(Settings(), url)
    assert "hunter2" not in str(raised.value)


def test_a_url_may_list_hosts():
    url = parse_url("redis://me:a%2Cb@one,[::1]:7/3", "sentinel")
    assert url.addresses == (Address("one", 26379), Address("::1", 7))
    assert (url.username, url.password, url.database) == ("me", "a,b", 3)


@pytest.mark.parametrize(
    "url",
    [
        "valkey://{address}/3",
        " REDIS://{address}/3/ ",
        "redis://{address}?db=3",
        "redis://:unneeded@{address}/3",
        "redis://{address}/3?socket_timeout=5",
        "redis://{address}/3?family=0",
        "redis://{address}/3?protocol=3&decode_responses=True&health_check_interval=30",
        "unix://{socket}?db=3",
    ],
)
async def test_a_url_works_as_platforms_and_other_clients_write_it(url, tmp_path_factory):
    socket = tmp_path_factory.mktemp("unix") / "s"
    with RedisServer(f"unixsocket {socket}") as server:
        url = url.format(address=f"127.0.0.1:{server.port}", socket=socket)
        async with connected(url) as connection:
            await connection.check()
            assert await connection.call("HSET", "key", "field", "value") == 1
            assert await connection.call("HGETALL", "key") == [b"field", b"value"]
        assert b"db3:keys=1," in server.command("INFO", "keyspace")


@pytest.mark.parametrize(
    ("lack", "reason"),
    [
        ("resetchannels", "may not run PUBLISH, and needs +@pubsub and &sm:*"),
        ("resetchannels &sm:{*", "may not run SUBSCRIBE, and needs +@pubsub and &sm:*"),
        ("resetkeys", "may not run EVAL, and needs +@scripting and ~sm:*"),
        ("-info", "may not run INFO, and needs +info"),
    ],
)
async def test_check_names_the_right_that_a_user_lacks(server, lack, reason):
    server.command("ACL", "SETUSER", "ana", "on", ">hunter2", "~*", "&*", "+@all", *lack.split())
    async with connected(f"redis://ana:hunter2@127.0.0.1:{server.port}") as connection:
        with pytest.raises(StartupError) as raised:
            await connection.check()
    assert str(raised.value) == f"Cannot use Redis at 127.0.0.1:{server.port}: its user {reason}."


async def test_a_right_that_is_taken_away_is_named_in_the_log(connection, server, caplog):
    server.command("ACL", "SETUSER", "default", "-@write")
    with pytest.raises(CommandError):
        await connection.run(WRITE, ["key"], ["a"])
    assert "Redis's user lacks a right" in caplog.text
    assert not await connection.is_writable()

import asyncio
import time

import pytest

from service.model.errors import ServiceError
from service.store.redis.listener import OUTAGE_WAIT_SECONDS
from tests.support.connections import Inbox, connected, listening, once_available
from tests.support.flaky_proxy import FlakyProxy
from tests.support.redis_server import RedisServer


@pytest.fixture
def server():
    with RedisServer() as server:
        yield server


@pytest.fixture
async def listener(server):
    async with connected(server.url) as connection, listening(connection) as listener:
        yield listener


async def test_a_channel_serves_its_callbacks_until_the_last_one_leaves(listener, server):
    first, second = Inbox(), Inbox()
    await asyncio.gather(listener.subscribe("news", first), listener.subscribe("news", second))
    assert server.command("PUBLISH", "news", "one") == 1
    assert (await first.next(), await second.next()) == (b"one", b"one")

    listener.unsubscribe("news", first)
    server.command("PUBLISH", "news", "two")
    assert await second.next() == b"two"
    assert first.messages.empty()

    listener.unsubscribe("news", second)
    await listener.subscribe("other", first)
    assert server.command("PUBSUB", "CHANNELS") == [b"other"]


async def test_a_failing_callback_harms_no_other(listener, server):
    inbox = Inbox()
    await listener.subscribe("news", lambda _: 1 / 0)
    await listener.subscribe("news", inbox)
    server.command("PUBLISH", "news", "one")
    assert await inbox.next() == b"one"


async def test_a_cancelled_subscriber_leaves_nothing_behind(listener, server):
    await listener.subscribe("kept", Inbox())
    subscribing = asyncio.create_task(listener.subscribe("dropped", Inbox()))
    await asyncio.sleep(0)
    subscribing.cancel()
    await asyncio.wait([subscribing])
    await listener.subscribe("kept", Inbox())
    assert server.command("PUBSUB", "CHANNELS") == [b"kept"]


async def test_every_callback_hears_of_a_gap_once_it_is_subscribed_again(listener, server):
    inboxes = {f"table:{number}": Inbox() for number in range(2500)}
    await asyncio.gather(*(listener.subscribe(name, inbox) for name, inbox in inboxes.items()))
    server.command("CLIENT", "KILL", "TYPE", "pubsub")
    assert [await inbox.next() for inbox in inboxes.values()] == [None] * len(inboxes)
    server.command("PUBLISH", "table:2499", "again")
    assert await inboxes["table:2499"].next() == b"again"


async def test_subscribing_fails_while_redis_is_down(listener, server):
    server.kill()
    with pytest.raises(ServiceError, match="UNAVAILABLE"):
        await listener.subscribe("refused", Inbox())
    server.start()
    await once_available(lambda: listener.subscribe("news", Inbox()))
    assert server.command("PUBSUB", "CHANNELS") == [b"news"]


async def test_subscribing_fails_while_redis_is_silent(server):
    server.freeze()
    async with (
        connected(server.url, redis_timeout_seconds=0.2) as connection,
        listening(connection) as listener,
    ):
        with pytest.raises(ServiceError, match="UNAVAILABLE"):
            await listener.subscribe("refused", Inbox())


async def test_subscribing_fails_once_the_listener_is_closed(listener):
    await listener.subscribe("news", Inbox())
    await listener.close()
    with pytest.raises(ServiceError, match="UNAVAILABLE"):
        await listener.subscribe("refused", Inbox())


async def test_subscribing_waits_for_a_slow_redis_as_long_as_a_call_would(server):
    server.freeze()
    asyncio.get_running_loop().call_later(1.5 * OUTAGE_WAIT_SECONDS, server.thaw)
    async with (
        connected(server.url, redis_timeout_seconds=60) as connection,
        listening(connection) as listener,
    ):
        await listener.subscribe("news", Inbox())
        assert server.command("PUBSUB", "CHANNELS") == [b"news"]


@pytest.mark.parametrize("is_reconnecting", [False, True])
async def test_a_stall_of_this_process_refuses_no_subscription(server, is_reconnecting):
    async with connected(server.url) as connection, listening(connection) as listener:
        if is_reconnecting:
            await listener.subscribe("news", Inbox())
            server.command("CLIENT", "KILL", "TYPE", "pubsub")
            await asyncio.sleep(0.05)
        asyncio.get_running_loop().call_soon(time.sleep, 1.2 * OUTAGE_WAIT_SECONDS)
        await listener.subscribe("news", Inbox())
        assert server.command("PUBSUB", "CHANNELS") == [b"news"]


async def test_a_silent_link_is_noticed_and_replaced(server):
    async with (
        FlakyProxy(server.port) as proxy,
        connected(f"redis://127.0.0.1:{proxy.port}", redis_timeout_seconds=0.5) as connection,
        listening(connection) as listener,
    ):
        inbox = Inbox()
        await once_available(lambda: listener.subscribe("news", inbox))
        proxy.silence()
        assert await inbox.next() is None

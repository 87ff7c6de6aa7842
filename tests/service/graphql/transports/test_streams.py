import asyncio
from contextlib import asynccontextmanager

import pytest
from prometheus_client import REGISTRY

from tests.support.toy_graphql import serve_toy, until

NEWS = "subscription { news { text } }"


@asynccontextmanager
async def stalled_socket(toy):
    async with toy.socket(compression=None) as socket:
        await socket.start("1", NEWS)
        socket.connection.transport.pause_reading()
        yield
        socket.connection.transport.abort()


def stalled_sse(toy):
    headers = {"Accept": "text/event-stream"}
    return toy.http.stream("POST", "/", json={"query": NEWS}, headers=headers)


@pytest.mark.parametrize("stalled", [stalled_socket, stalled_sse])
async def test_a_reader_that_stalls_is_dropped_while_others_read_on(stalled):
    before = REGISTRY.get_sample_value("sobremesa_dropped_readers_total")
    async with (
        serve_toy(send_timeout_seconds=1) as toy,
        toy.socket(compression=None) as healthy,
        stalled(toy),
    ):
        await healthy.start("1", NEWS)
        await until(lambda: len(toy.world.feeds) == 2)
        news = toy.news("x" * 200_000, {})
        async with asyncio.timeout(60):
            while len(toy.world.feeds) == 2:
                toy.world.publish(news)
                assert (await healthy.receive())["type"] == "next"
        toy.world.publish(toy.news("still here"))
        assert (await healthy.receive())["payload"] == {"data": {"news": {"text": "still here"}}}
    assert REGISTRY.get_sample_value("sobremesa_dropped_readers_total") == before + 1

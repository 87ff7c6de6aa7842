import asyncio
import signal
from types import SimpleNamespace

from websockets.asyncio.client import connect

from service.pacing import Share, charge_to
from service.runtime.history import History
from service.runtime.lobby_feed import LobbyFeed
from tests.support.client import play, seat_all
from tests.support.processes import Node
from tests.support.redis_server import RedisServer
from tests.support.toy_graphql import MODERN, Socket


def start(share, work):
    async def run():
        charge_to(share)
        return await work

    return asyncio.create_task(run())


async def test_callers_who_ask_together_share_one_replay(guest, service, always_due, monkeypatch):
    players = [guest(), guest("Bo")]
    table_id = seat_all(players, "KUMBHA", seed="replayed")
    play(players, table_id, moves=12)
    table = (await service.tables.load(table_id)).table
    applied, apply = [], table.rules.apply
    monkeypatch.setattr(
        type(table.rules), "apply", lambda _, *given: applied.append(None) or apply(*given)
    )
    history = History(service.tables)
    found = await asyncio.gather(*(start(Share(), history.states(table)) for _ in range(50)))
    assert len(applied) == table.move_count
    assert all(states == found[0] for states in found)
    assert found[0][-1] == table.state


async def test_a_clients_many_lobby_filters_delay_only_itself(paced):
    feed, order = LobbyFeed(SimpleNamespace(lobby=lambda _: None), 15), []

    def read(key):
        async def browse():
            order.append(key)
            await asyncio.sleep(0)
            return key

        return feed.read(key, browse, since=0)

    greedy = Share()
    tasks = [start(greedy, read(key)) for key in range(20)]
    # One of these keys is last in the greedy client's own queue.
    tasks += [start(Share(), read(key)) for key in ("other", "other", 19)]
    assert await asyncio.gather(*tasks) == [*range(20), "other", "other", 19]
    assert set(order[:3]) == {0, "other", 19}
    assert len(order) == 21


async def test_a_sockets_slow_mutation_is_answered_after_sigterm():
    with RedisServer() as redis, Node(redis.url, bots=False, redis_timeout_seconds=30) as node:
        async with connect(node.socket_url, subprotocols=[MODERN], proxy=None) as connection:
            socket = Socket(connection)
            await socket.send(type="connection_init")
            await socket.receive()
            redis.command("CLIENT", "PAUSE", 3000, "WRITE")
            await socket.start("1", "mutation { signInAsGuest { token } }")
            await socket.send(type="ping")
            assert await socket.receive() == {"type": "pong"}
            node.signal(signal.SIGTERM)
            assert (await socket.receive())["payload"]["data"]["signInAsGuest"]["token"]
            assert await socket.close_code() == 1012
        assert node.wait() == 0

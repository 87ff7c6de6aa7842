"""Delivery as Standard Webhooks specifies it: patience, pauses, stopping and two secrets."""

import asyncio
import base64
import time
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import pytest
from standardwebhooks import Webhook

from ai.levels import Level
from service.model.settings import Settings
from service.process.wiring import open_service
from service.store.play.running_tables import count_running_tables
from service.worker.webhooks import posting
from tests.support.backstage import rewind
from tests.support.in_process import open_table, signed_in, working
from tests.support.processes import printed_by
from tests.support.redis_server import wait_until
from tests.support.redis_topologies import cluster
from tests.support.webhooks import SECRET

pytestmark = pytest.mark.usefixtures("service")


@pytest.fixture
def process(redis, receiver):
    """Starts a worker, with the shortest lease, that posts to the receiver."""

    @asynccontextmanager
    async def start(**settings):
        chosen = Settings(**(receiver.settings | settings), work_lease_seconds=1)
        async with open_service(chosen, redis.url) as service, working(service):
            yield service

    return start


async def start_game(service, **setup):
    """Starts a game that calls for `game.started` and then `game.your_turn`."""
    return (
        await open_table(await signed_in(service), bots=(Level.RANDOM,), seed="first", **setup)
    ).id


async def until(condition):
    await asyncio.to_thread(wait_until, condition, "the webhooks")


async def parked(service, count):
    async with asyncio.timeout(60):
        while (await service.work.backlog()).parked != count:  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_a_slow_receiver_gets_each_webhook_once(process, receiver):
    def answer(body):
        time.sleep(6 * (b"game.started" in body))
        return 204, {}

    receiver.answer = answer
    async with process() as service, process():
        await start_game(service)
        await until(lambda: receiver.hooks("game.your_turn"))
    assert len(receiver.requests) == 2


async def test_a_receiver_that_is_too_slow_is_asked_again(process, receiver, monkeypatch):
    def answer(_):
        if len(receiver.requests) == 1:
            wait_until(lambda: len(receiver.requests) > 1, "another try")
        return 204, {}

    receiver.answer, receiver.handle_error = answer, lambda *_: None
    monkeypatch.setattr(posting, "DELIVERY_TIMEOUT_MS", 500)
    async with process() as service:
        await start_game(service)
        await until(lambda: receiver.hooks("game.your_turn"))
    assert receiver.requests[0][1] == receiver.requests[1][1]


async def test_retry_after_pauses_every_table_and_worker(process, receiver, redis):
    times = []

    def answer(_):
        times.append(time.monotonic())
        return (429, {"Retry-After": "3"}) if len(times) == 1 else (204, {})

    receiver.answer = answer
    async with process() as service, process() as other:
        await start_game(service)
        await until(lambda: redis.command("KEYS", "*:pause") or len(times) > 1)
        await start_game(other)
        await until(lambda: len(receiver.hooks("game.your_turn")) == 2)
    assert times[1] - times[0] > 2.99
    assert len(receiver.hooks("game.started")) == 2


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("120", 120),
        ("0.5", 0.5),
        ("Sun, 01 Mar 2026 18:01:30 GMT", 90),
        ("Sunday, 01-Mar-26 18:01:30 GMT", 90),
        ("Sun Mar  1 18:01:30 2026", 90),
        ("Sun, 01 Mar 2026 17:00:00 GMT", 0),
        ("9" * 400, 3600),
        ("-5", 0),
        ("nan", 0),
        ("soon", 0),
        ("", 0),
    ],
    ids=lambda value: str(value)[:30],
)
def test_retry_after_is_read_as_seconds_or_a_date(header, seconds):
    assert posting.pause_asked_by(header, datetime(2026, 3, 1, 18, tzinfo=UTC)) == seconds * 1000


async def test_410_stops_every_webhook_and_loses_none(process, receiver, redis):
    receiver.answers = [(410, {})]
    async with process() as service:
        first = await start_game(service)
        await parked(service, 1)
    async with process() as service:
        second = await start_game(service)
        await parked(service, 2)
        assert len(receiver.requests) == 1
        said = await asyncio.to_thread(printed_by, "retry-parked", "--redis-url", redis.url)
        assert said.endswith(": 2\n")
        await until(lambda: len(receiver.hooks("game.your_turn")) == 2)
    assert len(receiver.requests) == 5
    assert {hook["data"]["tableId"] for hook in receiver.hooks("game.started")} == {first, second}


async def test_a_new_url_is_not_bound_by_the_old_ones_410(process, receiver):
    receiver.answers = [(410, {})]
    async with process() as service:
        await start_game(service)
        await parked(service, 1)
    async with process(webhook_url=receiver.settings["webhook_url"] + "/new") as service:
        table_id = await start_game(service)
        await until(lambda: receiver.hooks("game.your_turn", tableId=table_id))


async def test_either_secret_checks_a_webhook_during_a_rotation(process, receiver):
    new = "whsec_" + base64.b64encode(b"the secret that takes its place.").decode()
    async with process(webhook_secret=new, webhook_previous_secret=SECRET) as service:
        await start_game(service)
        await until(lambda: receiver.requests)
    headers, body = receiver.requests[0]
    assert Webhook(new).verify(body, headers) == Webhook(SECRET).verify(body, headers)


async def test_every_script_keeps_to_one_slot_of_a_cluster(receiver):
    receiver.answers = [(503, {"Retry-After": "1"})]
    types = "game.deadline_near,player.erased"
    with cluster() as shards:
        settings = Settings(**shards.settings, **receiver.settings, webhook_extra_types=types)
        async with open_service(settings, shards.url) as service, working(service):
            await rewind(service, await start_game(service, turn_seconds=3600), 2701)
            await service.announcer.player_erased("p_1")
            await until(lambda: all(map(receiver.hooks, types.split(","))))
            assert await count_running_tables(service.connection) == 1

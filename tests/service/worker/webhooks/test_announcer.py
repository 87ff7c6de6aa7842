"""Webhooks that belong to no table."""

import asyncio

import pytest

from service.model.settings import Settings
from service.process.wiring import open_service
from tests.support.in_process import working
from tests.support.webhooks import Receiver

pytestmark = pytest.mark.usefixtures("service")


async def test_a_repeated_announcement_waits_once_and_outlasts_a_failure(redis):
    with Receiver() as receiver:
        receiver.answers = [(500, {})]
        settings = Settings(**receiver.settings, webhook_extra_types="player.erased")
        async with open_service(settings, redis.url) as service:
            await service.announcer.player_erased("p_1")
            await service.announcer.player_erased("p_1")
            (outbox,) = redis.command("KEYS", "*:outbox")
            assert redis.command("LLEN", outbox) == 1
            assert redis.command("TTL", outbox) > 29 * 86_400
            async with working(service), asyncio.timeout(60):
                while redis.command("KEYS", "*:outbox"):  # noqa: ASYNC110
                    await asyncio.sleep(0.02)
    assert len(receiver.requests) == 2
    assert [hook["data"] for hook in receiver.hooks("player.erased")] == [{"playerId": "p_1"}]
    assert redis.command("KEYS", "*:work:*") == []


async def test_a_type_that_is_not_turned_on_stores_nothing(redis):
    with Receiver() as receiver:
        settings = Settings(**receiver.settings, webhook_extra_types="report.made")
        async with open_service(settings, redis.url) as service:
            await service.announcer.player_erased("p_1")
    assert redis.command("KEYS", "*") == []

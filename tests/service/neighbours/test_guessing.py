"""Wrong codes from one address, at which everyone here sits."""

import asyncio

import pytest

from service.actions.bundle import ApiCaller
from service.actions.safety.code_guesses import RESERVE_RATIO, SLIPS_AN_HOUR
from service.model.errors import FaultCode, ServiceError
from service.model.settings import Settings
from service.process.wiring import open_service
from tests.support.in_process import open_table, signed_in
from tests.support.redis_server import RedisServer

# It refills too slowly for a test to notice.
ALLOWANCE = 2


@pytest.fixture
async def service():
    with RedisServer() as redis:
        async with open_service(Settings(code_guesses_per_minute=ALLOWANCE), redis.url) as opened:
            yield opened


def nobody(service, token=None):
    return ApiCaller(service.actions, token, None, "test")


async def tried(caller, code="BBBBBB"):
    try:
        return (
            "right" if await caller.actions.seating.joining.find_invited(caller, code) else "wrong"
        )
    except ServiceError as error:
        if error.code is not FaultCode.RATE_LIMITED:
            raise
        return "refused"


async def test_a_guesser_is_refused_even_a_right_code_and_the_neighbours_are_not(service):
    guesser, ana = await signed_in(service), await signed_in(service)
    code = (await open_table(ana)).invite_code
    outcomes = await asyncio.gather(*(tried(guesser) for _ in range(50)))
    assert ALLOWANCE <= outcomes.count("wrong") <= ALLOWANCE + min(ALLOWANCE, SLIPS_AN_HOUR)
    assert await tried(guesser, code) == "refused"
    assert [await tried(ana), await tried(ana, code)] == ["wrong", "right"]
    assert await tried(nobody(service), code) == "right"


async def test_a_guesser_with_no_token_stops_neither_players_nor_link_codes(service):
    ana = await signed_in(service)
    code = (await open_table(ana)).invite_code
    assert [await tried(nobody(service)) for _ in range(3)] == ["wrong", "wrong", "refused"]
    assert await tried(nobody(service, "a stale token"), code) == "refused"
    assert await tried(ana, code) == "right"
    link = await service.actions.players.signing_in.create_link_code(ana)
    assert await service.actions.players.signing_in.with_link_code(nobody(service), link.code, None)


async def test_new_players_buy_no_more_than_the_reserve(service):
    puppets = [await signed_in(service) for _ in range(30)]
    outcomes = await asyncio.gather(*(tried(puppet) for puppet in puppets * 3))
    assert ALLOWANCE < outcomes.count("wrong") <= ALLOWANCE * (1 + RESERVE_RATIO)

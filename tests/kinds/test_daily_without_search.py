"""The daily deal of a game whose bots cannot search, and so cannot judge a move."""

import sys

import pytest

from service.games.plug_ins import catalogue_of
from service.model.settings import Settings
from service.process.wiring import open_service
from tests.kinds.serve_without_search import CATALOGUE
from tests.support import daily
from tests.support.processes import Node
from tests.support.redis_server import RedisServer


@pytest.fixture(scope="module")
def own_redis():
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="module")
def node(own_redis):
    program = [sys.executable, "-m", "tests.kinds.serve_without_search"]
    with Node(own_redis.url, program=program, rate_limits="off") as running:
        yield running


@pytest.fixture
async def service(own_redis):
    catalogue = catalogue_of(CATALOGUE)
    async with open_service(Settings(rate_limits=False), own_redis.url, catalogue) as opened:
        yield opened


async def test_a_try_is_ranked_by_its_result(service, guest):
    ana = guest()
    table = daily.play_out(ana, await daily.start_briskly(service, ana, "STRAWS"))
    assert daily.deal(ana, "STRAWS")["measure"] == "RESULT"
    has_won = table["result"]["winners"] == [0]
    assert daily.ranked(ana, "STRAWS")["score"]["points"] == (100 if has_won else 0)


async def test_the_play_of_a_stand_in_scores_nothing(service, guest):
    ana = guest()
    table_id = await daily.start_briskly(service, ana, "STRAWS")
    ana.do("resign", tableId=table_id)
    ana.wait_for(table_id, lambda table: table["status"] == "FINISHED")
    await service.actions.daily.scoring.settle((await service.tables.load(table_id)).table)
    mine = daily.deal(ana, "STRAWS")["myTry"]
    assert (mine["status"], mine["score"]) == ("UNFINISHED", None)

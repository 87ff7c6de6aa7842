"""A third game needs no change to the game interface or to the table code."""

import sys
from collections import Counter

import pytest

from tests.support import processes
from tests.support.client import Client, play, seat_all
from tests.support.conformance import Conformance
from tests.support.playthroughs import usual_setups
from tests.support.redis_server import RedisServer
from tests.third_game.rules import StandOrSwap

STATE = "state { ... on SwapState { numbers } }"


class TestConformance(Conformance):
    @pytest.fixture(params=usual_setups(StandOrSwap()), ids=str)
    def setup(self, request):
        return request.param

    def pieces(self, state):
        return Counter(state.numbers)

    def notations(self, state):
        return ["stand", "swap"]


@pytest.fixture
def node(tmp_path, monkeypatch, request):
    launcher = tmp_path / "sobremesa"
    launcher.write_text(
        f'#!/bin/sh\ncd "{request.config.rootpath}"\n'
        f'exec "{sys.executable}" -m tests.third_game.serve "$@"\n'
    )
    launcher.chmod(0o755)
    monkeypatch.setattr(processes, "SOBREMESA", str(launcher))
    with RedisServer() as redis, processes.Node(redis.url) as running:
        yield running


def test_it_is_played_streamed_rated_and_reviewed_like_any_other(node, http):
    ana, bo = Client(node, http).sign_in("Ana"), Client(node, http).sign_in("Bo")
    table_id = seat_all([ana, bo], "SWAP", bots=["HARD"], rated=True, swap={"lowest": 10})
    mine, *others = ana.table(table_id, STATE)["state"]["numbers"]
    assert (mine >= 10, others) == (True, [None, None])
    over_rest = http.get(f"{node.url}/v1/tables/{table_id}", headers=ana.headers).json()
    assert over_rest["state"]["numbers"] == [mine, None, None]

    with bo.follow(table_id, after=0) as updates:
        table = play([ana, bo], table_id)
        updates.until(lambda update: "RatingsAppliedEvent" in str(update["events"]))
    numbers = bo.table(table_id, STATE)["state"]["numbers"]
    assert table["result"]["winners"] == [numbers.index(max(numbers))]
    assert "Ana got a number." in [event["text"] for event in updates.events]
    past = f'{{ position(tableId: "{table_id}", afterMove: 0) {{ position {{ {STATE} }} }} }}'
    assert ana.query(past)["position"]["state"]["numbers"] == [mine, None, None]

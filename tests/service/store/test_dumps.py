"""What any release stored opens whole in this one."""

import gzip
import json

import pytest

from service.model.ids import player_id_in
from service.store.redis.codec import COMPACT_FORMAT
from tests.service.store.make_dump import DUMPS, FACTS, FOR_EVER
from tests.support.client import Client, play
from tests.support.processes import Node, Worker
from tests.support.redis_server import RedisServer


@pytest.mark.parametrize("version", range(1, COMPACT_FORMAT + 1))
def test_a_dump_opens_and_its_games_can_be_finished(version, http):
    dump = json.loads(gzip.decompress((DUMPS / f"format-{version}.json.gz").read_bytes()))
    with RedisServer() as redis, Node(redis.url, bots=False, **FOR_EVER) as node:
        for name, key, *values in dump["commands"]:
            redis.command(name, *(text.encode("latin-1") for text in (key, *values)))
            if key.startswith("sm:player:"):
                redis.command("EXPIRE", key, 86_400)
        ana, bo = (Client(node, http, token) for token in dump["tokens"])
        ana.id, bo.id = map(player_id_in, dump["tokens"])

        assert {table_id: ana.table(table_id, FACTS) for table_id in dump["tables"]} == dump[
            "tables"
        ]
        for table_id in dump["tables"]:
            log = ana.events(table_id, "version at")
            assert ana.table(table_id, "updatedAt")["updatedAt"] == log[-1]["at"]
            for version, at in (event.values() for event in (log[0], log[-2], log[-1])):
                resumed = f'events(afterVersion: {version}, afterEventAt: "{at}", first: 1)'
                rest = ana.table(table_id, resumed + " { version at }")["events"]
                assert rest == log[version : version + 1]
        mine = ana.query("{ myTables { tables { id } } }")["tables"]
        assert {table["id"] for table in mine} == dump["tables"].keys()
        (listed,) = bo.query("{ lobby { tables { id } } }")["tables"]
        repeat = ana.create(seats=3, bots=["EASY"], visibility="PUBLIC", requestId="dump")
        assert repeat["id"] == listed["id"]
        assert len(bo.query("{ leaderboard(game: KUMBHA) { ratings { games } } }")["ratings"]) == 2
        board = "{ leaderboard(game: KUMBHA, includeProvisional: false) { ratings { games } } }"
        assert bo.query(board)["ratings"] == []
        finished = {key for key, table in dump["tables"].items() if table["status"] == "FINISHED"}
        history = ana.query("{ myFinishedGames { games { tableId } } }")["games"]
        assert {game["tableId"] for game in history} == finished != set()
        for table_id in finished:
            assert ana.table(table_id, "result { story }")["result"]["story"]
            assert ana.do("practiceFrom", tableId=table_id, afterMove=1)["moveCount"] == 1

        with Worker(redis.url, **FOR_EVER):
            for table_id, table in dump["tables"].items():
                if table["status"] == "WAITING":
                    bo.do("joinTable", inviteCode=table["inviteCode"])
                if table["status"] != "ABANDONED":
                    assert play([ana, bo], table_id)["status"] == "FINISHED"
                    replayed = "events { ... on GameStartedEvent { stateAfter { __typename } } }"
                    assert any(ana.table(table_id, replayed)["events"])

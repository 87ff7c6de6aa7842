"""Writes a dump in today's stored format: `python -m tests.service.store.make_dump`."""

import gzip
import json
from pathlib import Path

import httpx

from service.store import keys
from service.store.redis.codec import COMPACT_FORMAT
from tests.support.client import Client, play, seat_all
from tests.support.processes import Node
from tests.support.redis_server import RedisServer, wait_until

DUMPS = Path(__file__).with_name("dumps")
# So that nothing in a dump has lapsed, however much later it is opened.
FOR_EVER = dict.fromkeys(
    ("guest_days", "waiting_table_days", "idle_table_days", "finished_table_days"), 36500
)
# Texts are left out, since their wording may change.
FACTS = """
    status version moveCount mySeat toAct inviteCode seed seedHash createdAt host { name }
    seats { player { id name } bot botReason forfeited } legalMoves { notation }
    result { winners reason standings { seat rank score ratingChange { after } } }
    events(first: 1000) {
        __typename version at seat moveNumber ... on MovePlayedEvent { byBot move { notation } }
    }
    state {
        ... on KumbhaState { palette board { x y color size } seats { goal hand { color size } } }
        ... on CalabazaState {
            phase deckCount discards { kind pumpkin } peek { kind }
            seats { adventurer pumpkins items filledSacks { pumpkin } }
        }
    }
"""
# Plain commands, because the RDB format differs between servers.
_READ_AND_WRITE = {
    b"string": (("GET",), "SET"),
    b"hash": (("HGETALL",), "HSET"),
    b"list": (("LRANGE", 0, -1), "RPUSH"),
    b"set": (("SMEMBERS",), "SADD"),
    b"zset": (("ZRANGE", 0, -1, "WITHSCORES"), "ZADD"),
}


def commands_to_restore(redis):
    for key in sorted(redis.command("KEYS", "*")):
        (read, *arguments), write = _READ_AND_WRITE[redis.command("TYPE", key)]
        reply = redis.command(read, key, *arguments)
        values = [reply] if write == "SET" else reply[::-1] if write == "ZADD" else reply
        yield [write, *(value.decode("latin-1") for value in (key, *values))]


def play_tables(ana, bo):
    both = [ana, bo]
    rated = play(both, seat_all(both, rated=True))["id"]
    ana.wait_for(rated, lambda table: table["result"]["standings"][0]["ratingChange"])
    yield rated
    yield ana.do("rematch", tableId=rated)["id"]
    yield play(both, seat_all(both, "CALABAZA", bots=["EASY"] * 2, seed="dump"))["id"]
    yield play(both, seat_all(both, bots=["MEDIUM"], kumbha={"palette": "XENO"}), moves=12)["id"]
    yield play([ana], seat_all([ana], "CALABAZA", seed="dump"), moves=10)["id"]
    yield ana.create(seats=3, bots=["EASY"], visibility="PUBLIC", requestId="dump")["id"]
    yield ana.do("cancelTable", tableId=ana.create()["id"])["id"]

    options = {"deck": {"cats": 10, "sacks": 10}}
    for phase in ("PICKING", "DEFENDING", "LOOKING"):
        table_id = seat_all(both, "CALABAZA", calabaza=options, seed="dump", visibility="PRIVATE")
        for step in range(1000):
            if phase in str(ana.table(table_id, "state { ... on CalabazaState { phase } }")):
                break
            play(both, table_id, moves=1, seed=step)
        bo.do("sendEmote", tableId=table_id, emote="WOW")
        yield table_id


def main():
    with RedisServer() as redis, httpx.Client(timeout=60) as http:
        with Node(redis.url, rate_limits="off", compact_after_seconds=0, **FOR_EVER) as node:
            ana, bo = Client(node, http).sign_in("Ana"), Client(node, http).sign_in("Bö 🎃")
            table_ids = list(play_tables(ana, bo))
            ended = [each for each in table_ids if ana.table(each, "endedAt")["endedAt"]]
            wait_until(
                lambda: all(redis.command("HEXISTS", keys.table(each), "packed") for each in ended),
                "compaction",
            )
            ana.do("sendEmote", tableId=ended[0], emote="GOOD_GAME")
        with Node(redis.url, bots=False, **FOR_EVER) as node:
            ana, bo = ana.on(node), bo.on(node)
            # With no worker here, these bots' moves are still due in the dump.
            table_ids.append(ana.create(bots=["EASY", "MEDIUM"])["id"])
            tables = {table_id: ana.table(table_id, FACTS) for table_id in table_ids}
        dump = {
            "tokens": [ana.token, bo.token],
            "tables": tables,
            "commands": list(commands_to_restore(redis)),
        }
    DUMPS.mkdir(exist_ok=True)
    with (DUMPS / f"format-{COMPACT_FORMAT}.json.gz").open("xb") as file:
        file.write(gzip.compress(json.dumps(dump).encode(), mtime=0))


if __name__ == "__main__":
    main()

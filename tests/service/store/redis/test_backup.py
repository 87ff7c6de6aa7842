import asyncio
import itertools
import stat
import subprocess
from pathlib import Path

import pytest

from service.store.redis.connection import Script
from service.store.redis.private.backup import back_up
from service.store.redis.private.server import private_server
from tests.support.client import Client, play, seat_all
from tests.support.connections import connected
from tests.support.processes import SOBREMESA, Node, environment, printed_by

SET_BOTH = Script("#!lua\nredis.call('SET', KEYS[1], ARGV[1]) redis.call('SET', KEYS[2], ARGV[1])")


def test_a_game_goes_on_from_a_backup_that_was_taken_while_it_ran(tmp_path, http):
    live, copy = tmp_path / "live", tmp_path / "backups" / "a copy"
    with Node(None, data_dir=live, bots=False) as node:
        players = [Client(node, http).sign_in(), Client(node, http).sign_in()]
        table = play(players, seat_all(players, seed="long"), moves=5)
        assert printed_by("backup", str(copy), "--data-dir", str(live)).startswith("Copied")
        assert play(players, table["id"], moves=2)["moveCount"] == 7

    assert stat.S_IMODE(copy.stat().st_mode) == 0o700
    assert list(copy.parent.iterdir()) == [copy]
    with Node(None, data_dir=copy, bots=False) as restored:
        players = [player.on(restored) for player in players]
        assert players[0].table(table["id"])["moveCount"] == 5
        assert play(players, table["id"])["status"] == "FINISHED"


async def restored_pair(folder):
    async with private_server(folder) as url, connected(url) as connection:
        return [int(value) for value in await connection.call("MGET", "a", "b")]


async def test_backups_amid_writes_and_rewrites_hold_all_that_was_acknowledged(tmp_path):
    acknowledged, least = 0, []
    async with private_server(tmp_path / "live") as url, connected(url) as connection:

        async def write():
            nonlocal acknowledged
            for number in itertools.count(1):
                await connection.run(SET_BOTH, ["a", "b"], [number])
                acknowledged = number
                if b"aof_rewrite_in_progress:0" in await connection.call("INFO", "persistence"):
                    await connection.call("BGREWRITEAOF")

        await connection.run(SET_BOTH, ["a", "b"], [0])
        writer = asyncio.create_task(write())
        for number in range(6):
            await asyncio.sleep(0.04)
            least.append(acknowledged)
            await asyncio.to_thread(back_up, tmp_path / "live", tmp_path / str(number))
        assert writer.cancel()

    for number, expected in enumerate(least):
        first, second = await restored_pair(tmp_path / str(number))
        assert first == second >= expected


async def test_a_write_that_the_copy_cut_short_is_dropped_whole(tmp_path):
    async with private_server(tmp_path / "live") as url, connected(url) as connection:
        for number in (1, 2):
            await connection.run(SET_BOTH, ["a", "b"], [number])
    (journal,) = (tmp_path / "live").glob("*/*.incr.aof")
    journal.write_bytes(journal.read_bytes()[:-20])
    await asyncio.to_thread(back_up, tmp_path / "live", tmp_path / "copy")
    assert await restored_pair(tmp_path / "copy") == [1, 1]


async def test_a_rewrite_that_ends_as_the_backup_begins_is_followed(tmp_path, monkeypatch):
    async with private_server(tmp_path / "live") as url, connected(url) as connection:
        await connection.run(SET_BOTH, ["a", "b"], [1])
    outdated, read_text = ["file appendonly.aof.0.base.aof seq 0 type b\n"], Path.read_text
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_text", lambda *a: outdated.pop() if outdated else read_text(*a))
        await asyncio.to_thread(back_up, tmp_path / "live", tmp_path / "copy")
    assert (outdated, await restored_pair(tmp_path / "copy")) == ([], [1, 1])


@pytest.mark.parametrize(
    ("source", "target", "settings", "words"),
    [
        ("empty", "new", {}, "no stored data"),
        ("live", "live", {}, "exists already"),
        ("live", "file/new", {}, "The backup failed"),
        ("live", "new", {"redis_url": "redis://127.0.0.1:1"}, "redis-cli --rdb"),
    ],
)
def test_a_backup_that_cannot_be_made_says_why(tmp_path, source, target, settings, words):
    (tmp_path / "live/appendonlydir").mkdir(parents=True)
    (tmp_path / "live/appendonlydir/appendonly.aof.manifest").touch()
    (tmp_path / "file").touch()
    env = environment(data_dir=tmp_path / source, **settings)
    ran = subprocess.run([SOBREMESA, "backup", tmp_path / target], env=env, capture_output=True)

    assert (ran.returncode, ran.stderr.count(b"\n")) == (1, 1)
    assert words.encode() in ran.stderr
    assert not (tmp_path / "new").exists()

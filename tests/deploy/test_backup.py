"""The steps of docs/operations.md for backing up and restoring."""

import shutil

from tests.chaos.audit import audit
from tests.chaos.clients import Clients
from tests.chaos.matches import play_one
from tests.support.processes import Node
from tests.support.redis_server import RedisServer, wait_until


async def test_a_game_goes_on_from_a_restored_snapshot(tmp_path):
    backup = tmp_path / "backup.rdb"
    with (
        RedisServer("appendonly yes", "appendfsync always") as redis,
        Node(redis.url, work_lease_seconds=1) as node,
    ):

        def has_written_its_journal():
            info = redis.command("INFO", "persistence")
            return b"aof_rewrite_in_progress:0" in info and b"aof_rewrite_scheduled:0" in info

        async def lose_everything_and_restore():
            redis.command("SAVE")
            shutil.move(redis.folder / "dump.rdb", backup)
            node.kill()
            redis.kill()
            shutil.rmtree(redis.folder / "appendonlydir")

            shutil.copy(backup, redis.folder / "dump.rdb")
            redis.start("--appendonly", "no")
            redis.command("CONFIG", "SET", "appendonly", "yes")
            wait_until(has_written_its_journal, "the append-only file")
            (redis.folder / "dump.rdb").unlink()
            redis.restart()
            node.start()

        async with Clients(node.url) as clients:
            await audit(clients, [await play_one(clients, {5: lose_everything_and_restore})])

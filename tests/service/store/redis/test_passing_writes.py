"""What a restart of Redis may forget costs no write to its disk."""

from tests.support.client import Client, play, seat_all
from tests.support.processes import Node
from tests.support.redis_server import RedisServer, wait_until


def test_rates_and_presence_stay_off_the_disk_and_presence_returns_after_a_restart(http):
    with (
        RedisServer("appendonly yes", "appendfsync always") as redis,
        Node(redis.url, bots=False, heartbeat_seconds=60) as node,
    ):
        ana, bo = Client(node, http).sign_in(), Client(node, http).sign_in()
        table_id = seat_all([ana, bo])
        with ana.follow(table_id) as updates:
            updates.until(lambda update: update["table"]["seats"][0]["online"])
            play([ana, bo], table_id, moves=2)
            rates = redis.command("KEYS", "sm:rate:moves:*")
            assert [redis.command("TTL", key) > 300 for key in rates] == [True, True]
            redis.restart()
            assert not redis.command("KEYS", "sm:rate:*")

            wait_until(lambda: redis.command("KEYS", "*:presence"), "the stream to reconnect")
            assert bo.table(table_id)["seats"][0]["online"]
            written = b"".join(path.read_bytes() for path in redis.folder.rglob("*.aof"))
    assert table_id.encode() in written
    assert b":presence" not in written
    assert b"sm:rate:" not in written

"""Start-up refuses a Redis that may lose data, or cannot run our scripts."""

import subprocess

import pytest

from service.model.settings import Settings
from service.model.startup import StartupError
from service.store.redis.admission import admit
from tests.support.connections import connected
from tests.support.flaky_proxy import FlakyProxy
from tests.support.processes import SOBREMESA, Node, environment
from tests.support.redis_server import RedisServer
from tests.support.redis_topologies import cluster, replica_of

NO_CONFIG = 'rename-command CONFIG ""'


async def start_on(url, **settings):
    async with connected(url, **settings) as connection:
        await admit(connection, Settings(**settings))


@pytest.mark.parametrize(
    ("config", "remedy"),
    [
        ("maxmemory-policy volatile-lru", "Set maxmemory-policy to noeviction"),
        ("appendonly no", "Set appendonly to yes, or add a replica"),
    ],
)
async def test_a_server_that_may_lose_data_is_refused_but_for_a_trial(config, remedy, caplog):
    with RedisServer(config, NO_CONFIG) as redis:
        with pytest.raises(StartupError, match=f"{remedy}.*--allow-data-loss"):
            await start_on(redis.url)
        await start_on(redis.url, allow_data_loss=True)
    assert "Redis may lose data" in caplog.text


async def test_a_replica_is_copy_enough_if_it_can_be_waited_for():
    with RedisServer("appendonly no", NO_CONFIG) as redis, replica_of(redis):
        await start_on(redis.url)
        assert redis.command("DBSIZE") == 0
        redis.command("ACL", "SETUSER", "default", "-wait")
        with pytest.raises(StartupError, match="refuses WAIT"):
            await start_on(redis.url)
        await start_on(redis.url, allow_data_loss=True)


async def test_every_shard_is_checked():
    with cluster() as shards:
        await start_on(shards.url, **shards.settings)
        for shard in shards.servers:
            shard.command("CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
            with pytest.raises(StartupError, match="allkeys-lru"):
                await start_on(shards.url, **shards.settings)
            shard.command("CONFIG", "SET", "maxmemory-policy", "noeviction")


async def test_a_full_server_is_no_reason_to_stay_down():
    with RedisServer("maxmemory 1") as redis:
        await start_on(redis.url)


@pytest.mark.parametrize("lacks", [b"#!lua", b"'PUBLISH'", b"set_repl", b"cjson"])
async def test_a_server_that_lacks_what_scripts_need_is_refused(lacks):
    with RedisServer() as redis:
        async with FlakyProxy(redis.port, garbles=lacks) as proxy:
            with pytest.raises(StartupError, match="cannot run our scripts"):
                await start_on(f"redis://127.0.0.1:{proxy.port}")


async def test_so_is_a_user_who_may_not_write():
    with (
        RedisServer("user default on nopass ~* &* +@all -@sortedset") as redis,
        pytest.raises(StartupError, match="cannot run our scripts"),
    ):
        await start_on(redis.url)


def test_the_flag_starts_a_trial_and_the_metrics_follow_later_changes(http):
    with RedisServer("appendonly no") as redis:
        env = environment(redis_url=redis.url, port=0)
        refused = subprocess.run([SOBREMESA, "serve"], env=env, capture_output=True, text=True)
        assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)

        flagged = ["sh", "-c", 'exec "$0" "$1" --allow-data-loss', SOBREMESA]
        with Node(redis.url, program=flagged, bots=False) as node:
            before = http.get(f"{node.url}/metrics").text
            redis.command("CONFIG", "SET", "maxmemory-policy", "volatile-lru")
            with replica_of(redis):
                after = http.get(f"{node.url}/metrics").text
    for series, was, now in [
        ('sobremesa_redis_risk{risk="eviction"}', 0, 1),
        ('sobremesa_redis_risk{risk="no_copy"}', 1, 0),
        ("sobremesa_redis_replicas", 0, 1),
    ]:
        assert f"{series} {was}.0" in before
        assert f"{series} {now}.0" in after

import asyncio
import signal
import socket
import subprocess
from importlib.metadata import version

import psutil
import pytest

from tests.chaos.audit import audit
from tests.chaos.clients import Clients
from tests.chaos.matches import play_one
from tests.support.documents import print_schema
from tests.support.processes import SOBREMESA, Node, Worker, environment, running
from tests.support.redis_server import RedisServer, free_port


def run(*args, **settings):
    return subprocess.run(
        [SOBREMESA, *map(str, args)],
        env=environment(**settings),
        capture_output=True,
        text=True,
        timeout=120,
    )


def assert_one_sentence(finished, words):
    assert finished.returncode == 1
    (sentence,) = finished.stderr.splitlines()
    assert words in sentence
    assert "hunter2" not in sentence


def test_it_prints_its_version_and_its_schema():
    assert run("--version").stdout == f"sobremesa {version('sobremesa')}\n"
    assert run("schema").stdout.strip() == print_schema().strip()


def test_a_taken_port_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_one_sentence(run("serve", "--port", port, data_dir=tmp_path), "already in use")


def test_an_unreachable_redis_gets_one_sentence():
    url = f"redis://:hunter2@127.0.0.1:{free_port()}"
    assert_one_sentence(run("serve", "--redis-url", url, port=0), "connection refused")


@pytest.mark.parametrize(
    ("args", "settings", "words"),
    [
        (["serve"], {"max_page_size": "many"}, "SOBREMESA_MAX_PAGE_SIZE is not valid"),
        (["serve", "--port", 70000], {}, "--port is not valid"),
        (["serve", "--data-dir", __file__], {"port": 0}, "as the data folder"),
        (["serve", "--data-dir", "~nobody-known/games"], {}, "--data-dir is not valid"),
        (["worker"], {}, "--redis-url"),
    ],
)
def test_a_bad_setting_gets_one_sentence(args, settings, words):
    assert_one_sentence(run(*args, **settings), words)


def test_retry_parked_says_how_much_it_found():
    with RedisServer() as redis:
        assert run("retry-parked", redis_url=redis.url).stdout.endswith(": 0\n")


def test_retry_parked_makes_no_empty_store(tmp_path):
    refused = run("retry-parked", data_dir=tmp_path)
    assert (refused.returncode, list(tmp_path.iterdir())) == (1, [])
    assert "--redis-url" in refused.stderr


async def test_the_private_server_keeps_every_move_through_a_kill_and_a_stop(tmp_path):
    with Node(None, data_dir=tmp_path, work_lease_seconds=1) as node:

        async def kill():
            node.restart()

        async def interrupt():
            node.signal(signal.SIGINT)
            assert await asyncio.to_thread(node.wait) == 0
            node.start()

        async with Clients(node.url) as clients:
            await audit(clients, [await play_one(clients, {3: kill, 6: interrupt})])


def test_a_worker_gives_way_to_nodes_unless_told_not_to(node):
    own = psutil.Process().nice()
    with RedisServer() as redis:
        workers = [Worker(redis.url), Worker(redis.url, worker_niceness=0)]
        with running(*workers):
            nicenesses = [psutil.Process(each.pid).nice() for each in (*workers, node)]
    assert nicenesses == [min(19, own + 10), own, own]

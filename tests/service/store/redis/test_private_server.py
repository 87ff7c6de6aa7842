import os
import signal
import stat
import subprocess
from pathlib import Path
from urllib.parse import unquote

import pytest

from service.model.startup import StartupError
from service.store.redis.private import program
from service.store.redis.private.server import private_server
from tests.support.connections import connected, once_available
from tests.support.redis_server import server_program


async def pid_of(connection):
    return int((await connection.call("INFO")).split(b"process_id:")[1].split()[0])


async def test_it_keeps_its_data_and_leaves_nothing_running(tmp_path):
    folder = tmp_path / ("a long name, with 'quotes' and ñ " * 5).strip()
    async with private_server(folder) as url, connected(url) as connection:
        await connection.call("SET", "key", "value")
        assert await connection.call("CONFIG", "GET", "port") == [b"port", b"0"]
        socket_folder = Path(unquote(url.removeprefix("unix://"))).parent
        assert stat.S_IMODE(socket_folder.stat().st_mode) == 0o700
        pid = await pid_of(connection)
    assert not socket_folder.exists()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)
    async with private_server(folder) as url, connected(url) as connection:
        assert await connection.call("GET", "key") == b"value"


async def test_it_is_started_again_if_it_dies(tmp_path):
    async with private_server(tmp_path) as url, connected(url) as connection:
        await connection.call("SET", "key", "value")
        os.kill(await pid_of(connection), signal.SIGKILL)
        assert await once_available(lambda: connection.call("GET", "key")) == b"value"


async def test_a_folder_has_one_server(tmp_path):
    async with private_server(tmp_path):
        with pytest.raises(StartupError, match="in use by another sobremesa"):
            async with private_server(tmp_path):
                pass


async def test_damaged_data_is_reported_and_kept(tmp_path):
    async with private_server(tmp_path):
        pass
    (journal,) = tmp_path.glob("appendonlydir/*.incr.aof")
    journal.write_text("damaged\n")
    with pytest.raises(StartupError, match=r"redis\.log"):
        async with private_server(tmp_path):
            pass
    assert journal.read_text() == "damaged\n"


def test_a_recent_server_on_the_path_is_preferred_and_an_old_one_is_passed_over(
    tmp_path, monkeypatch
):
    (tmp_path / "valkey-server").symlink_to(server_program())
    (tmp_path / "redis-server").write_text("#!/bin/sh\necho Redis server v=6.2.14")
    (tmp_path / "redis-server").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert program.find_or_install() == tmp_path / "valkey-server"


def test_a_failed_install_says_what_to_do(tmp_path, monkeypatch):
    def offline(command, **_):
        raise subprocess.CalledProcessError(1, command)

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(program.platformdirs, "user_cache_path", lambda _: tmp_path)
    monkeypatch.setattr(program.subprocess, "run", offline)
    with pytest.raises(StartupError, match="install redis-server or valkey-server, or set"):
        program.find_or_install()

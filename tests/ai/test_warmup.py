"""Warming up, in processes of its own."""

import fcntl
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.redis_server import wait_until

BOTH_GAMES = """
from numba.core import event
from ai.bots import advise
from ai.observation import observe_opening
from ai.warmup import is_warm, warm_up
from engine.registry import GAMES

assert not is_warm()
with event.install_recorder("numba:compile") as compiling:
    warm_up()
    for key in {keys}:
        print(key, advise(observe_opening(GAMES[key], 2), count=2, iterations=200, seed=1))
assert is_warm()
assert not compiling.buffer
"""
IN_A_THREAD = """
import sys, threading
from ai.warmup import warm_up
threading.Thread(target=warm_up, daemon=True).start()
sys.stdin.read()
"""
FOLDER = "from ai.cache import cache_folder; f = cache_folder(); (f / 'x').touch(); print(f)"


def python(program, **variables):
    command = [sys.executable, "-c", program]
    return subprocess.check_output(command, text=True, env=os.environ | variables)


@pytest.mark.usefixtures("warm")
def test_both_games_load_from_the_cache_into_one_process_and_play_as_themselves():
    from ai.bots import advise
    from ai.observation import observe_opening
    from engine.registry import GAMES

    lines = python(BOTH_GAMES.format(keys=sorted(GAMES, reverse=True))).splitlines()
    assert sorted(lines) == [
        f"{key} {advise(observe_opening(GAMES[key], 2), count=2, iterations=200, seed=1)}"
        for key in sorted(GAMES)
    ]


def children_of(pid):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return [int(child) for task in tasks for child in (task / "children").read_text().split()]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="finds the child through /proc")
@pytest.mark.parametrize("is_killed", [True, False])
def test_the_compiler_waits_for_another_and_ends_with_its_parent(tmp_path, is_killed):
    command = [sys.executable, "-c", IN_A_THREAD]
    variables = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    with (tmp_path / "compiling.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with subprocess.Popen(command, stdin=subprocess.PIPE, env=variables) as parent:
            wait_until(lambda: children_of(parent.pid), "a child")
            (child,) = children_of(parent.pid)
            if is_killed:
                parent.kill()
        assert is_killed or parent.returncode == 0
        wait_until(lambda: not is_running(child), "the child's end")
    assert not list(tmp_path.glob("compiled-*"))


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's cache by XDG_CACHE_HOME")
def test_the_cache_is_the_first_folder_that_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    chosen, users, blocked = (str(tmp_path / name) for name in ("chosen", "users", "file/below"))
    assert python(FOLDER, NUMBA_CACHE_DIR=chosen, XDG_CACHE_HOME=users).strip() == chosen
    assert python(FOLDER, NUMBA_CACHE_DIR="", XDG_CACHE_HOME=users).startswith(users)
    temporary = python(FOLDER, NUMBA_CACHE_DIR=blocked, XDG_CACHE_HOME=blocked).strip()
    assert not Path(temporary).exists()

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.endings import ENDING
from tests.support.redis_server import free_port

PLAY = Path(__file__).parents[2] / "examples/play.py"


def run(*arguments):
    return subprocess.run([sys.executable, PLAY, *arguments], capture_output=True, text=True)


@pytest.mark.parametrize(("game", "suffix"), [("kumbha", ""), ("Calabaza", "/graphql")])
def test_it_plays_a_whole_game(node, game, suffix):
    played = run(game, "--url", node.url + suffix)
    lines = played.stdout.splitlines()

    assert (played.returncode, played.stderr) == (0, "")
    assert lines[0] == "The table was opened."
    assert ENDING.search(lines[-1])


def test_with_no_server_it_says_so_in_a_sentence():
    url = f"http://127.0.0.1:{free_port()}"
    played = run("--url", url)

    assert (played.returncode, played.stderr.count("\n")) == (1, 1)
    assert played.stderr.startswith(f"{url} is not answering")

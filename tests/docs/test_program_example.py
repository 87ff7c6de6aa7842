import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.client import PATIENCE_SECONDS
from tests.support.redis_server import free_port

PROGRAM = Path(__file__).parents[2] / "examples/program.py"


@pytest.fixture
def token_file(tmp_path):
    return tmp_path / "program.token"


@pytest.fixture
def command(token_file):
    return lambda url: [sys.executable, PROGRAM, "--url", url, "--token-file", token_file]


@contextmanager
def running(command):
    """Gives the program's player id."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as program:
        try:
            yield program.stdout.readline().removeprefix("Invite ").strip()
        finally:
            program.kill()


def play_out(person, table_id):
    while True:
        table = person.wait_for(table_id, lambda t: t["isMyTurn"] or t["status"] == "FINISHED")
        if not table["isMyTurn"]:
            return table
        person.move(table)


@pytest.mark.parametrize("game", ["KUMBHA", "CALABAZA"])
def test_it_accepts_an_invitation_plays_to_the_end_and_takes_the_rematch(
    node, guest, command, game
):
    ana = guest("Ana")
    table_id = ana.create(game, visibility="PRIVATE", seed="program")["id"]
    with running(command(node.url)) as program_id:
        ana.do("invitePlayers", tableId=table_id, playerIds=[program_id])
        table = play_out(ana, table_id)
        assert [seat["name"] for seat in table["seats"]] == ["Ana", "Dice (program)"]
        assert not any(seat["bot"] for seat in table["seats"])
        rematch_id = ana.do("rematch", tableId=table_id)["id"]
        ana.wait_for(rematch_id, lambda table: table["status"] == "PLAYING")


def test_after_a_restart_it_is_the_same_player_and_catches_up(node, guest, command, token_file):
    ana = guest("Ana")
    with running(command(node.url)) as program_id:
        assert token_file.stat().st_mode & 0o777 == 0o600
    table_id = ana.create()["id"]
    ana.do("invitePlayers", tableId=table_id, playerIds=[program_id])
    # As an editor on Windows would save it.
    token_file.write_text(token_file.read_text() + "\r\n", "utf-8-sig")
    with running(command(node.url + "/graphql")) as again:
        assert again == program_id
        ana.wait_for(table_id, lambda table: table["status"] == "PLAYING")


def complaint(command):
    ran = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1)
    return ran.stderr


def test_a_token_that_is_refused_is_named_and_kept(node, command, token_file):
    token_file.write_text("from-another-server")
    assert str(token_file) in complaint(command(node.url))
    assert token_file.read_text() == "from-another-server"


def test_with_no_server_it_says_so_in_a_sentence(command):
    url = f"http://127.0.0.1:{free_port()}"
    assert complaint(command(url)).startswith(f"{url} is not answering")

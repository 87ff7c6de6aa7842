import json
import subprocess
import sys
from pathlib import Path

import pytest

OWN_BOTS = """
class First:
    def choose_move(self, observation):
        return observation.legal_moves[0]

class Last:
    def choose_move(self, observation):
        return observation.legal_moves[-1].notation

class Cheat:
    def choose_move(self, observation):
        return "grab:99,99"

class Broken:
    def choose_move(self, observation):
        raise ValueError("no idea")

class Quitter:
    def choose_move(self, observation):
        raise SystemExit

class Mute:
    pass
"""


@pytest.fixture
def arena(tmp_path):
    (tmp_path / "mine.py").write_text(OWN_BOTS)

    def run(arguments):
        command = [Path(sys.executable).with_name("sobremesa"), "arena", *arguments.split()]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    return run


def shares(run):
    assert run.returncode == 0, run.stderr
    return [entrant["share"] for entrant in json.loads(run.stdout)["entrants"]]


def test_json_has_each_entrants_figures(arena):
    report = json.loads(
        arena("kumbha hard@2ms plain-ismcts@2ms random --games 3 --jobs 1 --json").stdout
    )
    assert report["games"] == 3
    hard, plain, random = report["entrants"]
    assert list(hard) == ["name", "share", "low", "high", "ms_per_move", "playouts_per_second"]
    assert (hard["name"], random["name"]) == ("hard@2ms", "random")
    assert hard["share"] + plain["share"] + random["share"] == pytest.approx(1)
    assert 0 <= hard["low"] <= hard["share"] <= hard["high"] <= 1
    assert min(hard["playouts_per_second"], plain["playouts_per_second"]) > 0
    assert random["playouts_per_second"] == 0


def test_a_seed_gives_the_same_games_on_any_number_of_cores(arena):
    one, two = (
        shares(arena(f"kumbha medium random --games 30 --seed a --jobs {jobs} --json"))
        for jobs in (1, 2)
    )
    assert one == two
    assert one[0] > one[1]


def test_seats_rotate_over_the_same_deals(arena):
    run = arena("kumbha mine:First mine:First mine:First --games 21 --seed a --jobs 2 --json")
    assert shares(run) == pytest.approx([1 / 3] * 3)


def test_one_entrant_plays_solo_and_gets_a_table(arena):
    run = arena("calabaza mine:Last --games 5 --seed 7 --jobs 1")
    heading, columns, row = run.stdout.splitlines()
    assert heading == "5 games of calabaza, seed 7"
    assert "95% interval" in columns
    assert row.split()[0] == "mine:Last"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("chess easy easy", "no game 'chess'; choose from calabaza, kumbha"),
        ("kumbha easy", "Kumbha takes 2 to 5 seats, not 1"),
        ("kumbha easy brilliant", "no entrant 'brilliant'"),
        ("kumbha easy easy@5ms", "easy does not search"),
        ("kumbha easy yours:Bot", "No module named 'yours'"),
        ("kumbha easy mine:Mute", "must be a class with a method choose_move"),
        ("kumbha easy mine:Cheat", "mine:Cheat played 'grab:99,99' in game 1: there is no"),
        ("kumbha easy mine:Broken --jobs 2", "ValueError: no idea"),
        ("kumbha easy mine:Quitter", "mine:Quitter failed in game"),
        ("kumbha easy easy --games 0", "--games"),
    ],
)
def test_a_mistake_is_named_without_a_traceback(arena, arguments, complaint):
    run = arena(arguments)
    assert run.returncode != 0
    assert complaint in run.stderr
    assert "Traceback" not in run.stderr
    assert run.stdout == ""

"""`sobremesa train`, as an author meets it."""

import importlib
import logging
import sys

import pytest
from typer.testing import CliRunner

from ai.arena.duel import Edge
from ai.networks.weights import read_weights
from ai.training import course, rules_play, session
from service.cli import app
from service.commands import train as command
from service.games.plug_ins import catalogue_of
from service.model.catalogue import Catalogue, HostedGame
from service.model.startup import StartupError

RULES = """
from tests.ai.generic.test_search import Nim

class Stones(Nim):
    key, max_seats = "stones", 2

class NewStones(Stones):
    rules_version, earlier_rules = 2, (Stones(),)
"""


@pytest.fixture
def game(tmp_path, monkeypatch):
    (tmp_path / "stones.py").write_text(RULES)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(rules_play, "_DECISIONS", 200)
    yield importlib.import_module("stones")
    del sys.modules["stones"]


@pytest.fixture
def lead(monkeypatch):
    """Sets how the measuring comes out."""

    def set_lead(first):
        monkeypatch.setattr(course, "duel", lambda *_, **__: Edge(first, 1 - first, 0.05, 100))

    return set_lead


def run(game, *options):
    arguments = ["train", "stones", "--minutes=0.002", "--games=8", "--jobs=1", *options]
    return CliRunner().invoke(app, arguments, obj=Catalogue([HostedGame(game.Stones())]))


def files(folder):
    return sorted(path.name for path in folder.glob("stones.rules*"))


def test_better_weights_are_kept_beside_the_rules_where_the_bots_find_them(game, lead, tmp_path):
    lead(0.7)
    result = run(game)
    assert result.exit_code == 0
    assert "Training: 100%" in result.output
    assert "against the untrained one at 2 seats: 70.0% to 30.0%" in result.output
    assert files(tmp_path) == ["stones.rules-1.npz"]
    header = read_weights(HostedGame(game.Stones()).strategy.weights).header
    assert (header.game, header.rules_version, len(header.breadths)) == ("stones", 1, 10)


def test_a_table_at_which_they_lose_keeps_the_untrained_bots(game, monkeypatch):
    def duel(_rules, seats, *_, **__):
        return Edge(0.7, 0.3, 0.05, 100) if seats == 2 else Edge(0.2, 0.4, 0.05, 100)

    monkeypatch.setattr(course, "duel", duel)
    monkeypatch.setattr(game.Stones, "max_seats", 3)
    assert "At 3 seats the bots stay untrained" in run(game).output
    assert read_weights(HostedGame(game.Stones()).strategy.weights).header.seats == (2,)


def test_weights_that_are_no_better_wait_and_training_goes_on_from_them(game, tmp_path):
    # The untrained bot already plays so small a game perfectly.
    result = run(game, "--jobs=2")
    assert (result.exit_code, files(tmp_path)) == (1, ["stones.rules-1.unfinished"])
    assert "the bots stay as they are" in result.output
    assert HostedGame(game.Stones()).strategy.weights is None
    games = read_weights(tmp_path / "stones.rules-1.unfinished").header.games
    assert f"Going on from {games:,} games." in run(game).output


def test_stopping_loses_nothing(game, lead, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(session, "_SAVE_SECONDS", 1000)
        patch.setattr(command.typer, "echo", lambda text, err=False: err and interrupt())
        assert run(game).exit_code == 130
    assert read_weights(tmp_path / "stones.rules-1.unfinished").header.games > 0
    lead(0.7)
    assert run(game, "--minutes=0").exit_code == 0


def test_new_rules_play_untrained_with_a_warning_and_old_tables_keep_theirs(game, lead, caplog):
    lead(0.7)
    run(game)
    with caplog.at_level(logging.WARNING):
        catalogue = catalogue_of([HostedGame(game.NewStones())])
    assert "Version 2 of the rules of stones has no weights" in caplog.text
    assert catalogue["stones"].strategy.weights is None
    assert catalogue.find("stones", 1).strategy.weights


def test_a_damaged_file_stops_the_start_and_is_named(game, tmp_path):
    (tmp_path / "stones.rules-1.npz").write_text("version https://git-lfs")
    with pytest.raises(StartupError, match=r"stones\.rules-1\.npz cannot be read"):
        catalogue_of([HostedGame(game.Stones())])


@pytest.mark.parametrize(
    ("option", "complaint"), [("--seats=5", "not 5"), ("--minutes=0", "no unfinished training")]
)
def test_what_cannot_be_done_is_said(game, option, complaint):
    assert complaint in str(run(game, option).exception)


def test_without_the_extra_it_says_what_to_install(game, monkeypatch):
    monkeypatch.setattr(command, "find_spec", lambda _: None)
    assert "sobremesa[train]" in str(run(game).exception)

"""`sobremesa check-bots`, and its advice."""

from typer.testing import CliRunner

from ai.arena import ladder
from ai.strategy import Strategy
from service.cli import app
from service.model.catalogue import Catalogue, HostedGame
from tests.ai.generic.test_search import Nim


def play_well(seen):
    return [move.count == seen.view.stones % 4 for move in seen.legal_moves]


def play_badly(seen):
    return [not each for each in play_well(seen)]


def check(monkeypatch, heuristic):
    monkeypatch.setattr(ladder, "STEPS", ladder.STEPS[:1])
    games = Catalogue([HostedGame(Nim(), strategy=Strategy(heuristic))])
    return CliRunner().invoke(app, ["check-bots", "nim", "--jobs=1", "--seed=a"], obj=games)


def test_levels_in_order_are_said_to_be(monkeypatch):
    result = check(monkeypatch, play_well)
    assert result.exit_code == 0
    assert "easy over random: in order" in result.output


def test_a_heuristic_that_is_upside_down_fails_with_a_remedy(monkeypatch):
    result = check(monkeypatch, play_badly)
    assert result.exit_code == 1
    assert "OUT OF ORDER" in result.output
    assert "rates good moves higher" in result.output

import ast
import sys
from pathlib import Path

import pytest

import engine
from engine.dealer import seed_from_text
from engine.errors import IllegalMoveError
from engine.game import EndReason, Result, rank
from engine.registry import GAMES
from engine.replay import replay

# The rules do no I/O, read no clock and take chance only from the dealer.
IMPURE = {"asyncio", "datetime", "io", "logging", "os", "pathlib", "random", "secrets", "time"}


def test_the_engine_imports_only_the_pure_standard_library():
    imported = set()
    for file in Path(engine.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    packages = {name.partition(".")[0] for name in imported}
    assert packages - (sys.stdlib_module_names - IMPURE) == {"engine"}


def test_equals_share_a_rank_and_the_next_is_skipped():
    assert rank([3, 5, 5, 1]) == (3, 1, 1, 4)


@pytest.mark.parametrize(
    ("winners", "scores", "ranks", "expected"),
    [
        ((3,), (1, 2, 5, 9), None, (4, 3, 2, 1)),
        ((0, 2), (40, 10, 25, 45), None, (1, 3, 1, 3)),
        ((0, 2), (40, 10, 25, 5), None, (1, 3, 1, 4)),
        ((0,), (1, 2, 5, 9), None, (1, 2, 2, 2)),
        ((0,), (1, 2, 5, 9), (1, 2, 3, 4), (1, 2, 3, 4)),
        ((0,), (1, 2, 2, 9), (1, 2, 2, 3), (1, 2, 2, 4)),
        ((), (3, 4), None, (1, 1)),
    ],
)
def test_the_rules_decide_the_ranking(winners, scores, ranks, expected):
    assert Result(winners, EndReason.BEST_AT_END, scores, ranks).ranking == expected


def test_a_replay_stops_at_an_illegal_move():
    game = GAMES["calabaza"]
    steps = replay(game, 2, game.options_type(), seed_from_text("a"), ["jack"])
    next(steps)
    with pytest.raises(IllegalMoveError):
        next(steps)

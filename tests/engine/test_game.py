import ast
import sys
from pathlib import Path

import pytest

import engine
from engine.dealer import seed_from_text
from engine.errors import IllegalMoveError
from engine.game import rank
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


def test_a_replay_stops_at_an_illegal_move():
    game = GAMES["calabaza"]
    steps = replay(game, 2, game.options_type(), seed_from_text("a"), ["jack"])
    next(steps)
    with pytest.raises(IllegalMoveError):
        next(steps)

"""Gets the search ready. Importing this loads no compiled code.

Compiling holds the GIL for many seconds and leaves much memory behind, so a child process does it.
`python -m ai.warmup` fills the cache ahead of time.
"""

import fcntl
import hashlib
import os
import subprocess
import sys
import threading
from collections.abc import Iterable
from pathlib import Path

from ai.budget import Budget
from ai.cache import cache_folder
from ai.observation import observe_opening
from ai.registry import STRATEGIES
from ai.sources import source_digest
from ai.strategy import Strategy
from engine.game import AnyGame
from engine.registry import GAMES

Games = Iterable[tuple[AnyGame, Strategy]]

_CHILD = "from ai.warmup import _compile_for_parent; _compile_for_parent()"

_warm = threading.Event()
_warming = threading.Lock()


def is_warm() -> bool:
    return _warm.is_set()


def warm_up(games: Games | None = None) -> None:
    """Get the search ready for these games, or else for the built-in ones.

    It blocks until then, and raises RuntimeError if the search cannot be compiled.
    """
    with _warming:
        if not is_warm():
            if not _receipt().exists():
                _compile_in_child()
            _search_every_game(games)
            _warm.set()


def _receipt() -> Path:
    """Return the file that says that the cache holds this code, compiled for this machine."""
    folder = cache_folder()
    import numba
    from llvmlite import binding  # type: ignore[import-untyped]

    cpu = os.environ.get("NUMBA_CPU_NAME") or binding.get_host_cpu_features().flatten()
    build = f"{source_digest()} {__file__} {sys.version} {numba.__version__} {cpu}"
    return folder / f"compiled-{hashlib.sha256(build.encode()).hexdigest()[:16]}"


def _compile_in_child() -> None:
    with subprocess.Popen(
        [sys.executable, "-P", "-c", _CHILD],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as child:
        assert child.stderr is not None
        complaint = child.stderr.read().decode(errors="replace")
        if child.wait():
            raise RuntimeError(f"compiling the bots ended with {child.returncode}: {complaint}")


def _compile_for_parent() -> None:
    def leave_with_parent() -> None:
        # The parent never writes: the pipe only closes, however the parent ends.
        os.read(sys.stdin.fileno(), 1)
        os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()
    with (cache_folder() / "compiling.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not _receipt().exists():
            _search_every_game()
            _receipt().touch()


def _search_every_game(games: Games | None = None) -> None:
    """Compile, or load from the cache, all that a search at any table needs."""
    from ai.search.halving import search
    from ai.search.loading import planner_of

    if games is None:
        games = [(game, STRATEGIES[key]) for key, game in GAMES.items()]
    for game, strategy in games:
        if strategy.planner:
            planner = planner_of(strategy)
            for seats in range(game.min_seats, game.max_seats + 1):
                search(observe_opening(game, seats), Budget(0), seed=0, planner=planner)


if __name__ == "__main__":
    warm_up()

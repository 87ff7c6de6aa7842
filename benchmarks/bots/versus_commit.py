"""Plays today's bot against the bot of an earlier commit.

python -m benchmarks.bots.versus_commit COMMIT GAME
"""

import io
import json
import os
import secrets
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from ai.arena.contest import check_setup
from ai.arena.entrants import ArenaError, Choice
from ai.arena.referee import Contest, Showing, play_game
from ai.arena.standings import standing
from ai.cache import cache_folder
from ai.levels import Level
from ai.observation import Observation


def _git(*arguments: str) -> bytes:
    done = subprocess.run(["git", *arguments], cwd=Path(__file__).parents[2], capture_output=True)
    if done.returncode:
        raise ArenaError(
            f"The commit cannot be read from this checkout: {done.stderr.decode().strip()}"
        )
    return done.stdout


def _sources(commit: str) -> Path:
    """Return a folder with the commit's bots and engine. It is kept, with their compiled code."""
    name = (
        _git("rev-parse", "--verify", "--end-of-options", f"{commit}^{{commit}}").decode().strip()
    )
    folder = cache_folder().resolve() / f"commit-{name}"
    if not folder.exists():
        archive = io.BytesIO(_git("archive", name, "ai", "engine"))
        with tempfile.TemporaryDirectory(dir=folder.parent) as unfinished:
            with tarfile.open(fileobj=archive) as files:
                files.extractall(Path(unfinished, "all"), filter="data")
            if not folder.exists():
                Path(unfinished, "all").rename(folder)
    return folder


class EarlierBot:
    """Talks to `earlier_bot.py` in a child process, which ends when its input is closed."""

    def __init__(self, commit: str, game: str, level: Level) -> None:
        sources = _sources(commit)
        variables = {"PYTHONPATH": str(sources), "NUMBA_CACHE_DIR": str(sources / "cache")}
        self.process = subprocess.Popen(
            [sys.executable, "-P", Path(__file__).with_name("earlier_bot.py"), game, level],
            env=os.environ | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._read()

    def tell(self, *message: object) -> None:
        print(json.dumps(message), file=self.process.stdin, flush=True)

    def choose(self, _observation: Observation) -> Choice:
        self.tell("choose")
        return Choice(self._read())

    def _read(self) -> str:
        assert self.process.stdout is not None
        if not (line := self.process.stdout.readline()):
            raise ArenaError(f"The earlier commit's bot ended with status {self.process.wait()}.")
        return line.strip()


def _play(contest: Contest, number: int, name: str, rival: EarlierBot) -> Showing:
    rival.tell("start", len(contest.entrants), contest.deal_seed(number))
    return play_game(
        contest,
        number,
        watch=lambda _seen, _state, move: rival.tell("play", move.notation),
        guests={name: lambda _random: rival.choose},
    )[0]


def main(
    commit: str,
    game: str,
    level: Annotated[Level, typer.Option(help="Today's bot.")] = Level.HARD,
    their_level: Annotated[
        Level | None, typer.Option(help="The earlier bot.", show_default="the same")
    ] = None,
    seats: Annotated[int, typer.Option(min=2, help="The earlier bot takes all but one.")] = 2,
    games: Annotated[int, typer.Option(min=1)] = 100,
) -> None:
    """Play today's bot against that of an earlier commit, and print its share of the wins."""
    their_level = their_level or level
    name = f"{their_level} of {commit}"
    contest = Contest(game.lower(), (level, *[name] * (seats - 1)), games, secrets.token_hex(4))
    try:
        check_setup(contest)
        rival = EarlierBot(commit, contest.game, their_level)
        with rival.process:
            showings = [_play(contest, number, name, rival) for number in range(games)]
    except ArenaError as error:
        sys.exit(str(error))
    row = standing(level, showings, seats)
    print(
        f"{level} wins {row.share:.1%} ({row.low:.1%} to {row.high:.1%}) of {games:,} games of"
        f" {contest.game} at {seats} seats against {name}"
    )


if __name__ == "__main__":
    typer.run(main)

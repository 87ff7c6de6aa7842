"""The arena's contests behind the published figures. Each is one `sobremesa arena` command."""

from dataclasses import asdict
from typing import Any

from ai.arena.contest import run_contest
from ai.arena.referee import Contest

SEED = "benchmark"

# The game, the number of games and the entrants, most important first.
CONTESTS = {
    "headline": [
        ("kumbha", 400, "hard random"),
        ("calabaza", 1000, "hard medium"),
        ("calabaza", 20000, "expert"),
        ("kumbha", 400, "hard random random random"),
        ("kumbha", 200, "hard plain-ismcts"),
    ],
    "ladder": [
        ("kumbha", 500, "easy random"),
        ("kumbha", 500, "medium easy"),
        ("calabaza", 1000, "easy random"),
        ("calabaza", 2000, "medium easy"),
        ("kumbha", 1000, "hard medium"),
    ],
    "expert": [("kumbha", 400, "expert hard")],
    "parts": [
        (game, games, f"hard benchmarks.bots.without:{part}")
        for game, games, part in (
            ("kumbha", 400, "Inference"),
            ("kumbha", 400, "Tree"),
            ("kumbha", 400, "Playouts"),
            ("kumbha", 400, "Estimates"),
            ("calabaza", 1000, "Playouts"),
            ("calabaza", 1000, "Tree"),
            ("calabaza", 1000, "Estimates"),
        )
    ],
    "inference": [
        ("kumbha", 400, "benchmarks.bots.without:Inference random"),
        ("kumbha", 400, "benchmarks.bots.without:Inference random random random"),
    ],
}


def command(game: str, games: int, entrants: str) -> str:
    return f"sobremesa arena {game} {entrants} --games {games} --seed {SEED}"


def play(game: str, games: int, entrants: str, jobs: int | None) -> list[dict[str, Any]]:
    contest = Contest(game, tuple(entrants.split()), games, SEED)
    return [asdict(standing) for standing in run_contest(contest, jobs)]

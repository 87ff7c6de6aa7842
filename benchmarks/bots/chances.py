"""Compares any installed game's hints with what follows, when every seat takes its hints.

python -m benchmarks.bots.chances brisca 300 --playouts 24
"""

from collections import defaultdict
from math import sqrt
from random import Random

import typer

from ai.arena.entrants import Choice, Player
from ai.arena.referee import Contest, play_game
from ai.bots import advise
from ai.observation import Observation
from ai.registry import installed_strategy

BANDS = 4


def main(game: str, games: int, playouts: int = 100, seats: int = 2) -> None:
    strategy = installed_strategy(game)
    assert strategy.rules is not None
    names = tuple(f"seat {seat}" for seat in range(seats))
    hints: list[tuple[str, float]] = []

    def follower(name: str, random: Random) -> Player:
        def choose(seen: Observation) -> Choice:
            if len(seen.legal_moves) == 1:
                return Choice(seen.legal_moves[0])
            seed = random.getrandbits(62)
            (best,) = advise(seen, count=1, iterations=playouts, seed=seed, strategy=strategy)
            hints.append((name, best.win_chance))
            return Choice(best.move)

        return choose

    guests = {name: lambda random, name=name: follower(name, random) for name in names}
    # For each band of chances and each game, how far out its hints were.
    errors: dict[int, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for number in range(games):
        contest = Contest(game, names, 1, f"chances/{number}", (strategy.rules, strategy))
        results = dict(zip(names, play_game(contest, 0, guests=guests), strict=True))
        for name, chance in hints:
            errors[min(BANDS - 1, int(BANDS * chance))][number].append(chance - results[name].share)
        hints.clear()
    for band, by_game in sorted(errors.items()):
        count = sum(map(len, by_game.values()))
        mean = sum(map(sum, by_game.values())) / count
        spread = sqrt(sum((sum(each) - mean * len(each)) ** 2 for each in by_game.values()))
        print(
            f"{band / BANDS:.0%} to {(band + 1) / BANDS:.0%}: {count:,} hints, "
            f"{100 * mean:+.1f} ± {196 * spread / count:.1f} points too high"
        )


if __name__ == "__main__":
    typer.run(main)

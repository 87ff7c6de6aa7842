"""Whether a hint's chances come true in two-seat games between searching bots.

python -m benchmarks.bots.calibration GAME GAMES

A hint of the service is like `--playouts 10000 --suggestions 10`. The default is ten times cheaper.
Tune on other deals than those that are published, such as `--first-deal 1000000`.
"""

from itertools import islice
from math import sqrt
from random import Random
from statistics import NormalDist, fmean

import typer

from ai.bots import advise, choose_move
from ai.levels import Level
from ai.observation import Observation
from ai.training.calibration import Hint
from ai.warmup import warm_up
from benchmarks.bots.luck import luck_by_move
from benchmarks.bots.positions import play_out
from engine.game import Move

GAMES = {"kumbha": 300, "calabaza": 100}
MOVE_PLAYOUTS = 100
HINT_PLAYOUTS = 1000
# Once hints begin, they go on until both seats have had one, so that the game's luck cancels.
HINTED_TURNS = 0.15
BANDS = 4
_Z = NormalDist().inv_cdf(0.975)


def one_game(key: str, deal: int, playouts: int, suggestions: int = 1) -> list[Hint]:
    """Returns a game's hints. In Kumbha, later luck is taken out of each one's result."""
    random, chances, waiting = Random(deal), [], set()

    def choose(observation: Observation) -> Move:
        seed = random.getrandbits(32)
        if not waiting and random.random() < HINTED_TURNS:
            waiting.update(range(observation.seats))
        if observation.seat not in waiting:
            chances.append(None)
            return choose_move(observation, Level.HARD, iterations=MOVE_PLAYOUTS, seed=seed)
        waiting.remove(observation.seat)
        advice, *_ = advise(observation, count=suggestions, iterations=playouts, seed=seed)
        chances.append(advice.win_chance)
        return advice.move

    turns, result = play_out(key, 2, deal, choose)
    shares = [(seat in result.winners) / len(result.winners) for seat in range(2)]
    luck = luck_by_move(turns, shares) if key == "kumbha" else []
    return [
        Hint(chance, shares[seen.seat] - sum(each[seen.seat] for each in islice(luck, at, None)))
        for at, (chance, (seen, _, _)) in enumerate(zip(chances, turns, strict=True))
        if chance is not None
    ]


def summary(games: list[list[Hint]]) -> dict[str, float]:
    """Returns the means, and half of the 95% interval of their gap, from the spread of games."""
    hints = [hint for game in games for hint in game]
    said, won = map(fmean, zip(*hints, strict=True))
    spread = sum(sum(hint.said - hint.won - said + won for hint in game) ** 2 for game in games)
    doubt = _Z * sqrt(spread) / len(hints)
    return {"hints": len(hints), "said": round(said, 3), "won": round(won, 3), "±": round(doubt, 3)}


def by_band(games: list[list[Hint]]) -> dict[str, dict[str, float]]:
    figures = {"all": summary(games)}
    for band in range(BANDS):
        within = [
            [h for h in game if min(int(h.said * BANDS), BANDS - 1) == band] for game in games
        ]
        if any(within):
            figures[f"from {band / BANDS:.0%}"] = summary(within)
    return figures


def measure() -> dict[str, dict[str, dict[str, float]]]:
    return {
        key: by_band([one_game(key, deal, HINT_PLAYOUTS) for deal in range(games)])
        for key, games in GAMES.items()
    }


def main(
    game: str, games: int, playouts: int = HINT_PLAYOUTS, suggestions: int = 1, first_deal: int = 0
) -> None:
    warm_up()
    played = [one_game(game, first_deal + number, playouts, suggestions) for number in range(games)]
    for band, figures in by_band(played).items():
        print(band, figures)


if __name__ == "__main__":
    typer.run(main)

"""Whether a hint's chances come true for a player who always takes its advice."""

from collections import defaultdict
from statistics import fmean

from ai.bots import advise, choose_move
from ai.levels import Level
from ai.observation import Observation
from benchmarks.bots.positions import play_out
from engine.game import Move

GAMES = 150
PLAYOUTS = 200
BANDS = 5


def one_game(key: str, deal: int) -> list[tuple[float, float]]:
    """Each chance that seat 0 was given against HARD, with the share that it then won."""
    chances = []

    def choose(observation: Observation) -> Move:
        if observation.seat or len(observation.legal_moves) == 1:
            return choose_move(observation, Level.HARD, iterations=PLAYOUTS, seed=deal)
        (advice,) = advise(observation, count=1, iterations=PLAYOUTS, seed=deal)
        chances.append(advice.win_chance)
        return advice.move

    _, result = play_out(key, 2, deal, choose)
    return [(chance, (0 in result.winners) / len(result.winners)) for chance in chances]


def measure() -> dict[str, list[dict[str, float]]]:
    figures = {}
    for key in ("kumbha", "calabaza"):
        bands = defaultdict(list)
        for deal in range(GAMES):
            for chance, share in one_game(key, deal):
                bands[min(int(chance * BANDS), BANDS - 1)].append((chance, share))
        figures[key] = [
            {
                "hints": len(pairs),
                "said": round(fmean(chance for chance, _ in pairs), 3),
                "won": round(fmean(share for _, share in pairs), 3),
            }
            for _, pairs in sorted(bands.items())
        ]
    return figures

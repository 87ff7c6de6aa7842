"""The usual games, and a plug-in whose heuristic never returns."""

from sobremesa import Catalogue, HostedGame, Observation, Strategy, default_catalogue
from tests.third_game.serve import SWAP


def spin(_observation: Observation) -> list[float]:
    while True:
        pass


HANGING = HostedGame(SWAP.rules, SWAP.api, Strategy(spin), words=SWAP.words)
CATALOGUE = Catalogue([*default_catalogue(), HANGING])

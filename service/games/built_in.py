"""The built-in games, which the package names as entry points, as any plug-in does."""

from ai.registry import STRATEGIES
from engine.registry import GAMES
from service.games.registry import GAME_APIS
from service.model.catalogue import HostedGame


def _built_in(key: str) -> HostedGame:
    game = HostedGame(GAMES[key], GAME_APIS[key], STRATEGIES[key])
    game.is_built_in = True
    return game


CALABAZA = _built_in("calabaza")
KUMBHA = _built_in("kumbha")

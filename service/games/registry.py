"""The built-in games' APIs, and the catalogue that the `sobremesa` command hosts by default."""

from ai.registry import STRATEGIES
from engine.registry import GAMES
from service.api.games.game_api import GameApi
from service.games.calabaza import CalabazaApi
from service.games.kumbha import KumbhaApi
from service.games.plug_ins import catalogue_of, installed_games, load_game
from service.model.catalogue import Catalogue, HostedGame
from service.model.settings import chosen_games
from service.model.startup import StartupError

GAME_APIS: dict[str, GameApi] = {api.game.key: api for api in (CalabazaApi(), KumbhaApi())}


def default_catalogue() -> Catalogue:
    """Return the installed games, or those of them that SOBREMESA_GAMES names.

    A game that was added to GAMES, GAME_APIS and STRATEGIES counts as installed.
    """
    known = installed_keys()
    chosen = chosen_games()
    for key in (key for key in chosen if key not in known):
        raise StartupError(
            f"SOBREMESA_GAMES names {key}, but the installed games are {', '.join(known)}."
        )
    return catalogue_of(installed_game(key) for key in known if key in chosen or not chosen)


def installed_keys() -> list[str]:
    """Return the key of every installed game, the built-in ones first, without loading any."""
    return [*GAME_APIS, *sorted(installed_games().keys() - GAME_APIS.keys())]


def installed_game(key: str) -> HostedGame:
    if named := installed_games().get(key):
        return load_game(key, named)
    return HostedGame(GAMES[key], GAME_APIS[key], STRATEGIES.get(key))

"""The built-in games' APIs, and the catalogue that the `sobremesa` command hosts by default."""

from collections.abc import Mapping
from types import MappingProxyType

from service.api.games.game_api import GameApi
from service.games.calabaza import CalabazaApi
from service.games.kumbha import KumbhaApi
from service.games.plug_ins import catalogue_of, installed_games, load_game
from service.model.catalogue import Catalogue, HostedGame
from service.model.settings import chosen_games
from service.model.startup import StartupError

GAME_APIS: Mapping[str, GameApi] = MappingProxyType(
    {api.game.key: api for api in (CalabazaApi(), KumbhaApi())}
)


def default_catalogue() -> Catalogue:
    """Return the installed games, or those of them that SOBREMESA_GAMES names."""
    known = installed_keys()
    chosen = chosen_games()
    for key in (key for key in chosen if key not in known):
        raise StartupError(
            f"SOBREMESA_GAMES names {key}, but the installed games are {', '.join(known)}."
        )
    return catalogue_of(installed_game(key) for key in known if key in chosen or not chosen)


def installed_keys() -> list[str]:
    """Return the key of every installed game, the built-in ones first, without loading any."""
    return sorted(installed_games(), key=lambda key: (key not in GAME_APIS, key))


def installed_game(key: str) -> HostedGame:
    return load_game(key, installed_games()[key])

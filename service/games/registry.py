"""Every game's API, by the game's key."""

from service.api.game_api import GameApi
from service.games.calabaza import CalabazaApi
from service.games.kumbha import KumbhaApi

GAME_APIS: dict[str, GameApi] = {api.game.key: api for api in (CalabazaApi(), KumbhaApi())}

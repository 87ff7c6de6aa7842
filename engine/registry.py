"""Every game, by its key."""

from engine.calabaza import Calabaza
from engine.game import AnyGame
from engine.kumbha import Kumbha

GAMES: dict[str, AnyGame] = {game.key: game for game in (Calabaza(), Kumbha())}

"""The built-in games, by key."""

from collections.abc import Mapping
from types import MappingProxyType

from engine.calabaza import Calabaza
from engine.game import AnyGame
from engine.kumbha import Kumbha

GAMES: Mapping[str, AnyGame] = MappingProxyType({game.key: game for game in (Calabaza(), Kumbha())})

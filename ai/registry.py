"""Finds a game's strategy by its key: a built-in game's, or an installed plug-in's."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import entry_points
from types import MappingProxyType

from ai import calabaza, kumbha
from ai.strategy import Strategy, strategy_for
from engine.game import Game

ENTRY_POINT_GROUP = "sobremesa.games"

# The built-in games' strategies.
STRATEGIES: Mapping[str, Strategy] = MappingProxyType(
    {"calabaza": calabaza.STRATEGY, "kumbha": kumbha.STRATEGY}
)


@cache
def installed_strategy(key: str) -> Strategy:
    """Return the strategy that a server would use for this game, or raise LookupError."""
    if key in STRATEGIES:
        return STRATEGIES[key]
    match [each.load() for each in entry_points(group=ENTRY_POINT_GROUP, name=key)]:
        case [type() as rules] if issubclass(rules, Game):
            return strategy_for(rules())
        case [object(strategy=Strategy() as strategy)]:
            return strategy
        case []:
            flaw = "is not installed"
        case [_]:
            flaw = "has an entry point that is neither a subclass of Game nor a HostedGame"
        case _:
            flaw = "is installed by more than one package"
    raise LookupError(
        f"The game {key!r} {flaw}, so its strategy is unknown. "
        "Pass one, such as strategy=HostedGame(rules).strategy."
    )

"""Each game's strategy, by the game's key. Bots play any other game at random."""

from ai import calabaza, kumbha
from ai.strategy import Strategy

STRATEGIES: dict[str, Strategy] = {
    "calabaza": calabaza.STRATEGY,
    "kumbha": kumbha.STRATEGY,
}

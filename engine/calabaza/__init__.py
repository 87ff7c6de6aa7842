"""La Caza de la Calabaza, a card game by Sergio Herrera."""

from engine.calabaza.game import Calabaza

__all__ = ["Calabaza"]

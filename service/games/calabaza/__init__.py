"""La Caza de la Calabaza in the API."""

from service.games.calabaza.api import CalabazaApi

__all__ = ["CalabazaApi"]

"""Kumbha in the API."""

from service.games.kumbha.api import KumbhaApi

__all__ = ["KumbhaApi"]

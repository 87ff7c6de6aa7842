"""Kumbha, a pyramid game after Andrew Looney's Aquarius."""

from engine.kumbha.game import Kumbha

__all__ = ["Kumbha"]

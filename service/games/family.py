"""`Family`, under the name by which release 1.0 offered it."""

from service.api.games.family import Family

__all__ = ["Family"]

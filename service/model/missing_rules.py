"""Stands in for rules that a stored table names and this process does not host."""

from functools import cache
from typing import Any, NoReturn

from engine.game import Game
from service.model.catalogue import HostedGame


class MissingRules(Game[Any, Any, Any, Any]):
    """Rules under which nobody is to act, and whose options and state stay as they were stored."""

    options_type = state_type = Any
    event_types = ()

    def __init__(self, key: str, rules_version: int) -> None:
        self.key = self.name = key
        self.rules_version = rules_version

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise LookupError(f"version {self.rules_version} of {self.key} is not hosted here")

    start = parse_move = view = scores = result = _refuse


@cache
def stand_in_for(key: str, rules_version: int) -> HostedGame:
    return HostedGame(MissingRules(key, rules_version))

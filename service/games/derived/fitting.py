"""Checks that what a game's rules give fits the types that are derived from them."""

from collections.abc import Iterable
from math import isfinite
from typing import Any, get_args, get_origin

from engine.game import AnyGame, Event, Move, MovePlayed
from service.games.derived.types import fields_of, is_enum, without_none
from service.model.validation import MAX_INT


class MisfitError(TypeError):
    """A value cannot be shown as its type. The message names the field, but never the value."""


def require_showable(rules: AnyGame, values: Iterable[Any]) -> None:
    """Raise MisfitError unless the derived API can show these views, moves and events."""
    for value in values:
        shown = value.move if isinstance(value, MovePlayed) else value
        kind = type(shown) if isinstance(shown, Move | Event) else rules.view_type
        if kind not in (rules.view_type, *rules.move_types, *rules.event_types):
            raise MisfitError(f"{kind.__name__} is in neither `move_types` nor `event_types`")
        _require_fit(shown, kind, kind.__name__)


def _require_fit(value: Any, annotation: Any, where: str) -> None:
    kind = without_none(annotation)
    if value is None and kind is not annotation:
        return
    if not _is_of(value, kind):
        wanted = "a 32-bit int" if kind is int else getattr(kind, "__name__", kind)
        raise MisfitError(f"{where} holds a {type(value).__name__} that is not {wanted}")
    if get_origin(kind) in (tuple, frozenset) and len(set(get_args(kind)) - {...}) == 1:
        for item in value:
            _require_fit(item, get_args(kind)[0], where)
    for name, part in fields_of(kind).items():
        _require_fit(getattr(value, name), part, f"{where}.{name}")


def _is_of(value: Any, kind: Any) -> bool:
    if kind is int:
        return isinstance(value, int) and -MAX_INT - 1 <= value <= MAX_INT
    if kind is float:
        return isinstance(value, int | float) and isfinite(value)
    if kind in (bool, str):
        return isinstance(value, kind)
    if is_enum(kind):
        # Flags that are combined have no name in the API.
        return isinstance(value, kind) and value.name in kind.__members__
    if get_origin(kind) is tuple:
        return isinstance(value, tuple | list)
    if get_origin(kind) is frozenset:
        return isinstance(value, frozenset)
    return all(hasattr(value, name) for name in fields_of(kind))

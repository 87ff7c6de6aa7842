"""Shows a game's sets as lists whose order is always the same, and so tells nothing."""

from copy import copy
from typing import Any

from service.games.derived.types import fields_of


def with_sets_sorted(value: Any) -> Any:
    """Return a copy of a view, a move or an event in which each set is a sorted tuple."""
    if isinstance(value, frozenset):
        return tuple(sorted(map(with_sets_sorted, value), key=_order))
    if isinstance(value, tuple):
        return getattr(type(value), "_make", tuple)(map(with_sets_sorted, value))
    if names := fields_of(type(value)):
        value = copy(value)
        for name in names:
            object.__setattr__(value, name, with_sets_sorted(getattr(value, name)))
    return value


def _order(item: Any) -> tuple[float, str]:
    return item if isinstance(item, int | float) else 0, repr(item)

"""Finds the shape of a game's views and moves from examples of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from enum import StrEnum
from functools import cache
from math import isqrt
from typing import Any

from ai.observation import Observation

_SMALLEST_GRID = 3
_MOVES_SURVEYED = 20
_MOSTLY = 0.8
_SEQUENCES = tuple, list, set, frozenset


class Shape(StrEnum):
    """What a part of a view or a move always is. Any other sequence is a list."""

    BY_SEAT = "by_seat"
    GRID = "grid"
    ROW = "row"
    # A sequence that moves are taken from, so that its order says nothing.
    HAND = "hand"
    # A move's number that counts from 0, and so may point into a sequence.
    INDEX = "index"


def survey(observations: Iterable[Observation]) -> dict[str, str]:
    """Return the shape of each path that has one. In a path, `[]` stands for any element."""
    examples: dict[str, list[tuple[Any, int]]] = defaultdict(list)
    layout: dict[str, str] = {}
    drawn_from: Counter[str] = Counter()
    for seen in observations:
        offered = defaultdict(list)
        for move in seen.legal_moves[:_MOVES_SURVEYED]:
            for path, value in _walk(type(move).__name__, move):
                offered[path].append(value)
                if type(value) is int and value == 0:
                    layout[path] = Shape.INDEX.value
        for path, value in _walk("", seen.view):
            if is_sequence(value):
                examples[path].append((value, seen.seats))
                held = list(value)
                drawn_from[path] += any(all(e in held for e in each) for each in offered.values())
    shapes = {
        path: _shape_of(path, each) or (drawn_from[path] > _MOSTLY * len(each) and Shape.HAND)
        for path, each in examples.items()
    }
    return layout | {path: shape.value for path, shape in shapes.items() if shape}


def fields_of(value: Any) -> list[tuple[str, Any]] | None:
    """Return the named parts of a record or a mapping, and None for any other value."""
    if (names := _field_names(value.__class__)) is not None:
        return [(name, getattr(value, name)) for name in names]
    if isinstance(value, Mapping):
        return [(str(key), each) for key, each in value.items()]
    return None


def is_sequence(value: Any) -> bool:
    return isinstance(value, _SEQUENCES) and not hasattr(value, "_fields")


@cache
def _field_names(kind: Any) -> tuple[str, ...] | None:
    if is_dataclass(kind):
        return tuple(each.name for each in fields(kind))
    return getattr(kind, "_fields", None)


def _walk(path: str, value: Any) -> Iterator[tuple[str, Any]]:
    yield path, value
    for name, each in fields_of(value) or ():
        yield from _walk(f"{path}.{name}", each)
    for each in value if is_sequence(value) else ():
        yield from _walk(f"{path}[]", each)


def _shape_of(path: str, examples: list[tuple[Any, int]]) -> Shape | None:
    if any(isinstance(value, set | frozenset) for value, _ in examples):
        return None
    if "[]" not in path and all(len(value) == seats for value, seats in examples):
        return Shape.BY_SEAT
    length, *others = {len(value) for value, _ in examples}
    if others:
        return None
    elements = [each for value, _ in examples for each in value]
    if length >= _SMALLEST_GRID and all(isinstance(each, tuple | list) for each in elements):
        return Shape.GRID if all(map(is_sequence, elements)) else Shape.ROW
    is_square = length >= _SMALLEST_GRID**2 and isqrt(length) ** 2 == length
    return Shape.GRID if is_square and not any(map(is_sequence, elements)) else Shape.ROW

"""Names what is true of any value of a game, and how two of its parts compare.

Each name is hashed to a row of a network. Seats are named by their distance from the viewer.
"""

from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, Flag
from functools import lru_cache
from typing import Any, NamedTuple
from weakref import ref
from zlib import crc32

from ai.generic.moves import key_of
from ai.networks.layout import Shape, fields_of, is_sequence
from ai.networks.weights import MOST_ROWS

# The rows before the first fact give payoffs, and the last one stays zero, to pad with.
FIRST_FACT, NO_FACT = 64, MOST_ROWS - 1

_SIZES = (2, 3, 4, 6, 8, 10, 12, *range(15, 70, 5), 80, 100, 130, 170, 220, 300, 500, 1000, 3000)
_GAPS = (1, 2, 3, 4, 6, 9, 14, 22, 40, 100)
# Of a list, so many elements at each end are told by their place, and so many copies are counted.
_ENDS, _COPIES = 3, 6


class Part(NamedTuple):
    """Something to compare with the parts of its kind: a single value, a bag or a rack."""

    path: str
    # The type of the value, or of the values in a bag.
    kind: type
    value: Any
    is_bag: bool = False
    is_index: bool = False


class Rack(NamedTuple):
    """Values that an index may point at, and who describes them."""

    values: tuple[Any, ...]
    # The describer keeps its racks. A cycle would outlive its memo in a process that freezes the
    # garbage collector, as training does.
    describer: "ref[Describer]"


class Description(NamedTuple):
    """The rows of a value's facts, and the parts and boards that it has."""

    rows: bytes
    parts: tuple[Part, ...] = ()
    grids: tuple[tuple[str, Any], ...] = ()


def rows_of(names: Iterable[str]) -> bytes:
    """Return the row of each name, as little-endian 16-bit numbers."""
    return b"".join(map(_row, names))


@lru_cache(MOST_ROWS)
def _row(name: str) -> bytes:
    row = FIRST_FACT + crc32(name.encode(errors="replace")) % (NO_FACT - FIRST_FACT)
    return row.to_bytes(2, "little")


class Describer:
    """Describes values as one seat sees them, and keeps the descriptions."""

    def __init__(self, layout: Mapping[str, str], seat: int, seats: int) -> None:
        self._layout, self._seat, self._seats = layout, seat, seats
        self.kept: dict[tuple[str, Any, bool], Description] = {}

    def describe(self, path: str, pattern: str, value: Any, is_key: bool = True) -> Description:
        """Describe a value whose path is `pattern` in the layout. Only key values get parts."""
        key = path, key_of(value), is_key
        if (found := self.kept.get(key)) is None:
            if (named := fields_of(value)) is not None:
                pieces = self._record(path, pattern, value, named, is_key)
            elif is_sequence(value):
                pieces = self._sequence(path, pattern, value, is_key)
            else:
                pieces = self._single(path, pattern, value, is_key)
            rows, parts, grids = zip(*pieces, strict=True)
            found = self.kept[key] = Description(b"".join(rows), sum(parts, ()), sum(grids, ()))
        return found

    def _record(
        self, path: str, pattern: str, value: Any, named: list[tuple[str, Any]], is_key: bool
    ) -> Iterator[Description]:
        yield _facts(f"{path}:{type(value).__name__}")
        for name, each in named:
            yield self.describe(f"{path}.{name}", f"{pattern}.{name}", each, is_key)
        if is_key and is_simple(named):
            whole = Part(path, type(value), comparable(value))
            yield Description(_row(f"{path}={value!r}"), (whole,))

    def _single(self, path: str, pattern: str, value: Any, is_key: bool) -> Iterator[Description]:
        value = round(10 * value) if type(value) is float and abs(value) < 1e9 else value
        if type(value) is int and 0 <= value < self._seats:
            yield _facts(f"{path}~{(value - self._seat) % self._seats}")
            if _names_seat(pattern):
                return
        yield _facts(f"{path}={value!r}")
        if is_key and value is not None and type(value) is not bool:
            is_index = type(value) is int and self._layout.get(pattern) == Shape.INDEX
            yield Description(b"", (Part(path, type(value), comparable(value), False, is_index),))
            if type(value) is int:
                yield _size(path, value)

    def _sequence(self, path: str, pattern: str, value: Any, is_key: bool) -> Iterator[Description]:
        shape, inner = self._layout.get(pattern), f"{pattern}[]"
        values = list(value)
        if shape == Shape.BY_SEAT and len(values) == self._seats:
            values = values[self._seat :] + values[: self._seat]
            for distance, each in enumerate(values):
                yield self.describe(f"{path}.{distance}", inner, each, is_key)
            if all(type(each) is int for each in values):
                yield self.describe(f"{path}.sum", "@", sum(values), is_key)
                yield _size(f"{path}.lead", values[0] - max(values[1:], default=0))
            return
        yield _facts(f"{path}#{len(values)}")
        if shape == Shape.GRID and values:
            yield Description(b"", grids=((path, value),))
            return
        if shape != Shape.HAND and not isinstance(value, set | frozenset):
            for at, each in enumerate(values if shape else values[:_ENDS]):
                yield self.describe(f"{path}.{at}", inner, each, is_key=False)
            for back, each in enumerate(() if shape else values[: -_ENDS - 1 : -1], 1):
                yield self.describe(f"{path}.-{back}", inner, each, is_key and back < _ENDS)
            if is_key:
                yield Description(b"", (Part(path, Rack, Rack(tuple(values), ref(self))),))
        if is_key:
            yield from self._bags(f"{path}[]", inner, values)

    def _bags(self, path: str, pattern: str, values: list[Any]) -> Iterator[Description]:
        """Count the values of a sequence, and those of each of their fields, in no order."""
        bags: dict[tuple[str, type], list[Any]] = {}
        for value in values:
            for name, kind, each in _bagged(key_of(value)):
                bags.setdefault((name, kind), []).append(each)
        for (name, kind), bag in sorted(bags.items(), key=lambda each: each[0][0]):
            bag.sort()
            if kind is int and _names_seat(pattern + name):
                bag = [(each - self._seat) % self._seats for each in bag]
            else:
                yield Description(b"", (Part(path + name, kind, tuple(bag), True),))
            copies = (f"{e}x{min(_COPIES, bag[:at].count(e))}" for at, e in enumerate(bag))
            yield _facts(*(f"{path}{name}={each}" for each in copies))


def compare(own: Part, other: Part) -> bytes:
    """Return the rows for how a part stands to one of its kind, or an index to a rack."""
    name, a, b = f"{own.path}|{other.path}", own.value, other.value
    if other.kind is Rack:
        is_there = 0 <= a < len(b.values)
        return b.describer().describe(f"{name}@", "@", b.values[a]).rows if is_there else b""
    if own.is_bag and other.is_bag:
        return _row(f"{name}&{min(_COPIES, sum(each in b for each in a))}")
    if own.is_bag or other.is_bag:
        bag, single = (a, b) if own.is_bag else (b, a)
        rows = _row(f"{name}={min(_COPIES, bag.count(single))}")
        if type(single) is int:
            rows += _row(f"{name}<{min(_ENDS, len(bag) - bisect(bag, single))}")
        return rows
    if type(a) is not int:
        return _row(f"{name}={a == b}")
    gap = bisect(_GAPS, abs(a - b)) if own.kind is int else int(a != b)
    return _row(f"{name}{'<' if a < b else '>'}{gap}")


def _facts(*names: str) -> Description:
    return Description(rows_of(names))


def _size(path: str, number: int) -> Description:
    """Name each size that a number reaches, so that numbers near each other share most facts."""
    sign = "<" if number < 0 else ">"
    return _facts(*(f"{path}{sign}{size}" for size in _SIZES[: bisect(_SIZES, abs(number))]))


@lru_cache(1 << 12, typed=True)
def _bagged(value: Any) -> list[tuple[str, type, int | str]]:
    """Return what an element adds to its sequence's bags: itself if it is small, and its fields."""
    named = fields_of(value)
    entries = [(f".{name}", each) for name, each in named or () if _is_single(each)]
    if not is_sequence(value) and (named is None or is_simple(named)):
        entries.append(("", value))
    return [(name, type(each), comparable(each)) for name, each in entries if each is not None]


def comparable(value: Any) -> int | str:
    """Return a number itself, an enum member's place in its class, or else a value's text."""
    if isinstance(value, Enum) and not isinstance(value, Flag):
        return list(type(value)).index(value)
    return value if type(value) is int else repr(value)


def _names_seat(pattern: str) -> bool:
    return pattern.endswith(("seat", "seats[]"))


def _is_single(value: Any) -> bool:
    return not is_sequence(value) and fields_of(value) is None


def is_simple(named: list[tuple[str, Any]]) -> bool:
    """Tell whether a record is small, like a card, so that it is worth knowing as a whole."""
    return 0 < len(named) <= 2 and all(_is_single(each) for _, each in named)

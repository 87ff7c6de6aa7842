"""Keeps the rows of each value and comparison that has been read, since most of them recur."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any, NamedTuple

from ai.generic.moves import key_of
from ai.networks.facts import Describer, Part, Rack, compare
from ai.networks.layout import Shape, is_sequence

# A memo is full at so many comparisons, or their like in values, which take about 200 MB.
_MOST_KEPT, _WEIGHT_OF_VALUE = 2_000_000, 20

# A seat, and the number of seats at its table.
Viewer = tuple[int, int]
# The numbers of some parts, by their kind.
Parts = dict[type, tuple[int, ...]]


class Comparer(dict[int, bytes]):
    """A part, with the rows for how it compares with each part that it has met, by its number."""

    __slots__ = "_comparisons", "_parts", "kind", "number", "part"

    def __init__(
        self, part: Part, number: int, parts: dict[int, Part], comparisons: list[int]
    ) -> None:
        self.part, self.kind, self.number = part, part.kind, number
        self._parts, self._comparisons = parts, comparisons

    def __missing__(self, number: int) -> bytes:
        self._comparisons[0] += 1
        rows = self[number] = compare(self.part, self._parts[number])
        return rows

    def against(self, others: Parts) -> bytes:
        rows = b"".join(map(self.__getitem__, others.get(self.kind, ())))
        if self.part.is_index:
            rows += b"".join(map(self.__getitem__, others.get(Rack, ())))
        return rows


class Reading(NamedTuple):
    """A value's own rows, and what it offers for comparison."""

    rows: bytes
    singles: tuple[Comparer, ...]
    bags: tuple[Comparer, ...]
    # The numbers of the singles, and of all its parts, by their kind.
    single_numbers: tuple[tuple[type, tuple[int, ...]], ...]
    numbers: tuple[tuple[type, tuple[int, ...]], ...]
    grids: tuple[tuple[str, Any], ...]
    indices: tuple[int, ...]


class Memo:
    """All that has been read of one game."""

    def __init__(self, layout: Mapping[str, str]) -> None:
        self._layout = layout
        self._hands = {path for path, shape in layout.items() if shape == Shape.HAND}
        self._describers: dict[Viewer, Describer] = {}
        self._readings: dict[tuple[str, Any, Viewer], Reading] = {}
        self._comparers: dict[Part, Comparer] = {}
        self._parts: dict[int, Part] = {}
        self._numbers, self._comparisons = count(), [0]

    @property
    def is_full(self) -> bool:
        return self._comparisons[0] + _WEIGHT_OF_VALUE * len(self._readings) > _MOST_KEPT

    def read(self, path: str, pattern: str, value: Any, viewer: Viewer) -> Reading:
        try:
            if pattern in self._hands and is_sequence(value):
                # A hand is the same whoever holds it, and in any order.
                value, viewer = tuple(sorted(value, key=hash)), (0, 1 << 10)
            return self._readings[path, value, viewer]
        except (KeyError, TypeError):
            key = path, key_of(value), viewer
        if key not in self._readings:
            if viewer not in self._describers:
                self._describers[viewer] = Describer(self._layout, *viewer)
            rows, parts, grids = self._describers[viewer].describe(path, pattern, value)
            comparers = [*map(self._comparer, parts)]
            singles = tuple(e for e in comparers if not e.part.is_bag and e.kind is not Rack)
            bags = tuple(each for each in comparers if each.part.is_bag)
            indices = tuple(part.value for part in parts if part.is_index)
            numbers = _by_kind(singles), _by_kind(comparers)
            self._readings[key] = Reading(rows, singles, bags, *numbers, grids, indices)
        return self._readings[key]

    def part(self, number: int) -> Part:
        return self._parts[number]

    def _comparer(self, part: Part) -> Comparer:
        if (comparer := self._comparers.get(key := key_of(part))) is None:
            comparer = Comparer(part, next(self._numbers), self._parts, self._comparisons)
            self._parts[comparer.number], self._comparers[key] = part, comparer
        return comparer


def _by_kind(comparers: Iterable[Comparer]) -> tuple[tuple[type, tuple[int, ...]], ...]:
    parts: Parts = {}
    for each in comparers:
        parts[each.kind] = (*parts.get(each.kind, ()), each.number)
    return tuple(parts.items())

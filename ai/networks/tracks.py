"""Looks pieces up in a view's rows of numbers, as a card is laid against the pile of its suit.

One field of a piece picks a place in the row, and its other field is compared with what is there.
"""

from functools import lru_cache
from itertools import permutations
from typing import Any

from ai.networks.facts import comparable, is_simple, rows_of
from ai.networks.layout import fields_of

_WIDEST_GAP = 3

# The path and the numbers of each such row.
Tracks = tuple[tuple[str, tuple[int, ...]], ...]


@lru_cache(1 << 14, typed=True)
def track_facts(path: str, piece: Any, tracks: Tracks) -> bytes:
    """Return the rows for how far a piece is from what each track holds for it."""
    named = fields_of(piece)
    if not named or not is_simple(named):
        return b""
    numbers = [(name, n) for name, each in named if type(n := comparable(each)) is int]
    return rows_of(
        f"{path}.{field}|{track}@{key}{max(-_WIDEST_GAP, min(_WIDEST_GAP, number - row[at])):+}"
        for (key, at), (field, number) in permutations(numbers, 2)
        for track, row in tracks
        if 0 <= at < len(row)
    )

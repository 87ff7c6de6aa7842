"""Reads a board: what stands in each cell, and along each short straight line of cells.

A cell's content has a 32-bit code. A line's code is a weighted sum of its cells' codes, whose upper
half is its row of the network, and whose lowest byte counts the cells that hold something.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import isqrt
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from ai.networks.facts import FIRST_FACT, NO_FACT
from ai.networks.layers import Array
from ai.networks.layout import is_sequence

_LINE = 4
_DIRECTIONS = (0, 1), (1, 0), (1, 1), (1, -1)
_CODE = np.dtype("<u4")
# Where a grid's sequences grow like stacks, these stand for the next place and those after it.
_NEXT, _BEYOND = 0x6C8E9C00, 0
# A line reads the same from either end.
_WEIGHTS = np.array([0x9E377901, 0x85EBCA01, 0x85EBCA01, 0x9E377901], _CODE)
# Tell apart the two cells that a move may point at.
_WHICH_CELL = np.array([[0x3C6EF300], [0xA54FF500]], _CODE)
_NOWHERE = -1


class _Geometry(NamedTuple):
    # The cells of each line, then of each again to tell its height, and then each cell alone.
    lines: Array
    salts: Array
    # For each cell, the lines through it, and the bits to set in their rows, which pad the list.
    through: Array
    bits: Array


class Grid:
    """One board, as one seat sees it."""

    __slots__ = "_codes", "_geometry", "_height", "_is_flat", "_lengths", "rows"

    def __init__(self, path: str, board: Sequence[Any], seat: int, seats: int) -> None:
        self._is_flat = not is_sequence(board[0])
        if self._is_flat:
            side = isqrt(len(board))
            board = [board[at : at + side] for at in range(0, side * side, side)]
        self._lengths = lengths = [*map(len, board)]
        is_ragged = min(lengths) < max(lengths) or max(lengths) < _LINE - 1
        self._height = height = max(lengths) + is_ragged * (_LINE - 1)
        try:
            stacks = [_codes(tuple(each), height, seat, seats) for each in board]
        except TypeError:
            stacks = [_codes(tuple(map(repr, each)), height, seat, seats) for each in board]
        cells = np.frombuffer(b"".join(stacks) + bytes(_CODE.itemsize), _CODE)
        self._geometry = geometry = _geometry(path, len(board), height)
        self._codes = codes = _WEIGHTS @ cells.take(geometry.lines) + geometry.salts
        self.rows = codes.view("<u2")[1::2].compress(codes.view(np.uint8)[::4]) | FIRST_FACT

    def traits(self, indices: Sequence[tuple[int, ...]]) -> Array:
        """Return a row for each line through the cells that each move's indices may point at."""
        geometry, cells = self._geometry, np.array([*map(self._cells, indices)])
        codes = self._codes.take(geometry.through.take(cells, axis=0)) + _WHICH_CELL
        rows = codes.view("<u2")[..., 1::2] | geometry.bits.take(cells, axis=0)
        return rows.reshape(len(indices), -1)

    def _cells(self, indices: tuple[int, ...]) -> tuple[int, int]:
        """Two indices may be in either order, and one names a cell or the top of a stack."""
        width, height = len(self._lengths), self._height
        if len(indices) > 1:
            x, y = indices[-2:]
            return (
                x * height + y if 0 <= x < width and 0 <= y < height else _NOWHERE,
                y * height + x if 0 <= y < width and 0 <= x < height else _NOWHERE,
            )
        if not indices or not 0 <= indices[0] < width * (height if self._is_flat else 1):
            return _NOWHERE, _NOWHERE
        if self._is_flat:
            return indices[0], _NOWHERE
        top = self._lengths[indices[0]]
        cell = indices[0] * height + top
        return (cell, cell + 1) if top + 1 < height else (_NOWHERE, _NOWHERE)


def _code(name: object) -> int:
    return crc32(repr(name).encode(errors="replace")) * 0x2545F491 & 0xFFFFFF00


@lru_cache(1 << 14)
def _codes(stack: tuple[Any, ...], height: int, seat: int, seats: int) -> bytes:
    """Return the cells' codes. Numbers that could all be seats are counted from the viewer."""
    if all(each is None or (type(each) is int and each < seats) for each in stack):
        stack = tuple(e if e is None or e < 0 else f"~{(e - seat) % seats}" for e in stack)
    codes = [_code(each) + 1 for each in stack]
    return np.array([*codes, _NEXT, *[_BEYOND] * height][:height], _CODE).tobytes()


@lru_cache(64)
def _geometry(path: str, width: int, height: int) -> _Geometry:
    length = min(_LINE, max(width, height))
    lines: list[list[int]] = []
    ways: list[object] = []
    heights: list[object] = []
    through: list[list[int]] = [[] for _ in range(width * height + 1)]
    for way, (dx, dy) in enumerate(_DIRECTIONS):
        for x in range(width - dx * (length - 1)):
            for y in range(height):
                if 0 <= (last := y + dy * (length - 1)) < height:
                    cells = [(x + dx * step) * height + y + dy * step for step in range(length)]
                    for cell in cells:
                        through[cell].append(len(lines))
                    lines.append(cells[:-1] + [_NOWHERE] * (_LINE - length) + cells[-1:])
                    ways.append((path, min(way, 2)))
                    heights.append((path, min(way, 2), min(y, last)))
    alone = [[cell, *[_NOWHERE] * (_LINE - 1)] for cell in range(width * height)]
    places = [(path, "cell", *divmod(cell, height)) for cell in range(width * height)]
    most = max(map(len, through))
    return _Geometry(
        np.array(lines + lines + alone).T.copy(),
        np.array([*map(_code, ways + heights + places)], _CODE),
        np.array([each + [0] * (most - len(each)) for each in through]),
        np.array([[FIRST_FACT] * len(e) + [NO_FACT] * (most - len(e)) for e in through], "<u2"),
    )

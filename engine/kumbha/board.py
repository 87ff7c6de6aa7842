"""The grid: where a pyramid fits, and which pyramids form groups."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.kumbha.pieces import Color, Pyramid, Size

Cell = tuple[int, int]
ORIGIN: Cell = (0, 0)


class PlacedPyramid(NamedTuple):
    """A pyramid on the board, which has no edge."""

    x: int
    """Its column, which grows to the right and may be negative."""
    y: int
    """Its row, which grows downward and may be negative."""
    color: Color
    """Its colour."""
    size: Size
    """Its size."""

    @property
    def cell(self) -> Cell:
        return self.x, self.y

    @property
    def pyramid(self) -> Pyramid:
        return Pyramid(self.color, self.size)


Board = tuple[PlacedPyramid, ...]


class Group(NamedTuple):
    color: Color
    pyramids: Board


def neighbours(x: int, y: int) -> tuple[Cell, ...]:
    return (x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)


def sort_board(pyramids: Iterable[PlacedPyramid]) -> Board:
    return tuple(sorted(pyramids, key=lambda placed: (placed.y, placed.x)))


def pyramid_at(board: Board, cell: Cell) -> PlacedPyramid | None:
    x, y = cell
    return next((placed for placed in board if placed.x == x and placed.y == y), None)


def add(board: Board, pyramid: Pyramid, cell: Cell) -> Board:
    return sort_board((*board, PlacedPyramid(*cell, *pyramid)))


def remove(board: Board, lifted: PlacedPyramid) -> Board:
    return tuple(placed for placed in board if placed != lifted)


def fitting_cells(board: Board, pyramid: Pyramid) -> Iterator[Cell]:
    """The empty cells beside a pyramid of the same colour or size, each once."""
    if not board:
        yield ORIGIN
    closed = {(placed.x, placed.y) for placed in board}
    for x, y, color, size in board:
        if color is pyramid.color or size is pyramid.size:
            for cell in neighbours(x, y):
                if cell not in closed:
                    closed.add(cell)
                    yield cell


def touches_match(board: Board, pyramid: Pyramid, cell: Cell) -> bool:
    """Whether the cell is beside a pyramid of the same colour or size as this one."""
    beside = neighbours(*cell)
    return any(
        (color is pyramid.color or size is pyramid.size) and (x, y) in beside
        for x, y, color, size in board
    )


def groups_of(board: Board, color: Color) -> list[Group]:
    """The colour's groups, largest first."""
    unvisited = {placed.cell: placed for placed in board if placed.color is color}
    groups = []
    while unvisited:
        members = [unvisited.pop(next(iter(unvisited)))]
        for member in members:
            for cell in neighbours(member.x, member.y):
                if cell in unvisited:
                    members.append(unvisited.pop(cell))
        groups.append(Group(color, sort_board(members)))
    return sorted(groups, key=lambda group: -len(group.pyramids))


def largest_group_size(board: Board, color: Color) -> int:
    groups = groups_of(board, color)
    return len(groups[0].pyramids) if groups else 0

"""Turns what a seat knows into rows of a network, for a game that gives only its rules.

A position's facts come from its view. A move's traits are its own facts, and how each of its parts
compares with each part of the view.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ai.generic.moves import key_of
from ai.networks.facts import Part, Rack, rows_of
from ai.networks.grids import Grid
from ai.networks.layers import Array
from ai.networks.layout import Shape, fields_of, is_sequence
from ai.networks.memo import Comparer, Memo, Parts, Viewer
from ai.networks.tracks import Tracks, track_facts
from ai.observation import Observation
from engine.game import Move, MovePlayed

# A deal is compared with so many of the other seats' last moves, among so many events.
_RECENT_MOVES, _RECENT_EVENTS = 3, 24
# So many pieces of each sequence are looked up on the tracks, whatever the moves.
_PIECES_LOOKED_UP = 5


class Position(NamedTuple):
    """A view that has been read."""

    inputs: Array
    parts: Parts
    grids: list[Grid]
    tracks: Tracks
    # The sequences that an index may point into, if there are tracks to look their pieces up in.
    racks: list[Part]
    memo: Memo
    viewer: Viewer


class Reader:
    """Reads one game."""

    def __init__(self, layout: Mapping[str, str]) -> None:
        self._layout, self._memo = layout, Memo(layout)

    def position(self, observation: Observation) -> Position:
        if (memo := self._memo).is_full:
            memo = self._memo = Memo(self._layout)
        viewer = observation.seat, observation.seats
        rows = [_table(viewer), memo.read("options", "options", observation.options, viewer).rows]
        singles: Parts = {}
        parts: Parts = {}
        bags: list[Comparer] = []
        grids = []
        tracks: Tracks = ()
        for path, value in _fields(observation.view):
            reading = memo.read(path, path, value, viewer)
            rows.append(reading.rows)
            bags += reading.bags
            for kind, numbers in reading.single_numbers:
                singles[kind] = singles.get(kind, ()) + numbers
            for kind, numbers in reading.numbers:
                parts[kind] = parts.get(kind, ()) + numbers
            if self._layout.get(path) == Shape.ROW and _are_numbers(value):
                tracks += ((path, tuple(value)),)
            for name, board in reading.grids:
                grids.append(Grid(name, board, *viewer))
                rows.append(grids[-1].rows.tobytes())
        rows += [bag.against(singles) for bag in bags]
        racks = [*map(memo.part, parts.get(Rack, ()))] if tracks else []
        for rack in racks:
            for at, piece in enumerate(rack.value.values[:_PIECES_LOOKED_UP]):
                rows.append(track_facts(f"{rack.path}.{at}", key_of(piece), tracks))
        inputs = np.frombuffer(b"".join(rows), "<u2")
        return Position(inputs, parts, grids, tracks, racks, memo, viewer)

    def moves(self, position: Position, moves: Sequence[Move]) -> Array:
        """Return the traits of each move, padded to one length."""
        compared: dict[int, bytes] = {}
        traits, indices, read = [], [], position.memo.read
        for move in moves:
            kind = type(move).__name__
            reading = read(kind, kind, move, position.viewer)
            rows = reading.rows
            for part in reading.singles + reading.bags:
                if (known := compared.get(part.number)) is None:
                    known = part.against(position.parts)
                    known += _pointed_at(part.part, position) if position.racks else b""
                    compared[part.number] = known
                rows += known
            for name, piece in (position.tracks and fields_of(move)) or ():
                rows += track_facts(f"{kind}.{name}", key_of(piece), position.tracks)
            traits.append(rows)
            indices.append(reading.indices)
        if not position.grids:
            return _padded(traits)
        on_grids = [grid.traits(indices) for grid in position.grids]
        return np.concatenate([_padded(traits), *on_grids], axis=1)

    def with_last_moves(self, position: Position, observation: Observation) -> Position:
        """Add the other seats' last moves to a position's parts, as clues to their secrets."""
        seat, seats = viewer = position.viewer
        events = reversed(observation.events[-_RECENT_EVENTS:])
        played = [e for e in events if isinstance(e, MovePlayed) and e.seat != seat]
        parts = dict(position.parts)
        for back, event in enumerate(played[:_RECENT_MOVES]):
            name, distance = type(event.move).__name__, (event.seat - seat) % seats
            path = f"played{back}by{distance}.{name}"
            reading = position.memo.read(path, name, event.move, viewer)
            for kind, numbers in reading.single_numbers:
                parts[kind] = parts.get(kind, ()) + numbers
        return position._replace(parts=parts)

    def deals(self, position: Position, own_view: Any, deals: Iterable[Sequence[Any]]) -> Array:
        """Return the traits of deals, each of which is given as every seat's view of it."""
        seat, seats = viewer = position.viewer
        own, traits = dict(_fields(own_view)), []
        for views in deals:
            rows = [_table(viewer)]
            for distance in range(1, seats):
                for path, value in _fields(views[(seat + distance) % seats]):
                    if value != own.get(path):
                        secret = position.memo.read(f"@{distance}{path}", path, value, viewer)
                        rows.append(secret.rows)
                        rows += [e.against(position.parts) for e in secret.bags or secret.singles]
            traits.append(b"".join(rows))
        return _padded(traits)


def _pointed_at(part: Part, position: Position) -> bytes:
    """Return the rows for how the pieces that an index points at stand on the tracks."""
    return b"".join(
        track_facts(f"{part.path}|{rack.path}", key_of(pieces[part.value]), position.tracks)
        for rack in position.racks
        if part.is_index and 0 <= part.value < len(pieces := rack.value.values)
    )


@cache
def _table(viewer: Viewer) -> bytes:
    return rows_of(["always", f"seats={viewer[1]}", f"seat={viewer[0]}"])


def _fields(view: Any) -> list[tuple[str, Any]]:
    named = fields_of(view)
    return [("", view)] if named is None else [(f".{name}", value) for name, value in named]


def _padded(traits: list[bytes]) -> Array:
    width = max(map(len, traits))
    rows = b"".join([each.ljust(width, b"\xff") for each in traits])
    return np.frombuffer(rows, "<u2").reshape(len(traits), -1)


def _are_numbers(value: Any) -> bool:
    return is_sequence(value) and all(type(each) is int for each in value)

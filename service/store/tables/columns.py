"""A game's moves and times, laid out so that they deflate well. They need no rules to read."""

import struct
from collections.abc import Sequence
from itertools import accumulate
from typing import Self

from msgspec import Struct

from service.model.tables.log import PlayedMove
from service.store.tables.whole_history import steps_of

_TIME_BYTES = 8


class MoveColumns(Struct, array_like=True):
    """Moves that were made one at a time."""

    seat_count: int
    # Each different notation, and for each move which of them it has.
    notations: list[str]
    picks: list[int]
    # How many seats on from the move before, times two, plus one for a move by a bot.
    movers: list[int]

    @classmethod
    def of(cls, moves: Sequence[PlayedMove], seat_count: int) -> Self:
        known: dict[str, int] = {}
        picks = [known.setdefault(move.notation, len(known)) for move in moves]
        steps = steps_of([0, *(move.seat for move in moves)])
        movers = [2 * (s % seat_count) + move.by_bot for s, move in zip(steps, moves, strict=True)]
        return cls(seat_count, list(known), picks, movers)

    def between(self, start: int, stop: int) -> list[PlayedMove]:
        seat, moves = sum(mover // 2 for mover in self.movers[:start]), []
        for pick, mover in zip(self.picks[start:stop], self.movers[start:stop], strict=True):
            seat = (seat + mover // 2) % self.seat_count
            moves.append(PlayedMove(seat, self.notations[pick], mover % 2 == 1))
        return moves


def pack_times(times: Sequence[int]) -> bytes:
    """Return the steps between the times: the lowest byte of each, then the next, and so on."""
    steps = struct.pack(f"<{len(times)}q", 0, *steps_of(times))
    return b"".join(steps[byte::_TIME_BYTES] for byte in range(_TIME_BYTES))


def unpack_times(first: int, packed: bytes) -> list[int]:
    count, steps = len(packed) // _TIME_BYTES, bytearray(len(packed))
    for byte in range(_TIME_BYTES):
        steps[byte::_TIME_BYTES] = packed[byte * count : (byte + 1) * count]
    return [first + since for since in accumulate(struct.unpack(f"<{count}q", steps))]

"""The history of an ended table, with every event kept.

It holds the stored bytes and not their meaning, so it needs no rules to read, and keeps whatever a
later release put in them. Only the ids of commits are dropped, which serve a resend and no reader.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from msgspec import Raw, Struct

from service.store.redis import codec
from service.store.tables.deflating import deflate, inflate

# The places, in a stored entry, of its time and its move's number, and of its commit's id.
AT, _MOVE_NUMBER, _COMMIT = 3, 4, 6
_NO_COMMIT = Raw(codec.pack(b""))


class PackedHistory(Struct, array_like=True):
    """A log and its moves. Numbers that grow are kept apart, as steps, which deflate far better."""

    # Each entry without its time and its move's number.
    entries: list[Raw]
    time_steps: list[int]
    # An entry of no move counts as of move -1.
    move_steps: list[int]
    moves: list[Raw]

    def entries_between(self, start: int, stop: int) -> list[bytes]:
        """Return some entries as the log held them."""
        times, numbers = list(accumulate(self.time_steps)), list(accumulate(self.move_steps))
        stored = []
        for index in range(start, min(stop, len(self.entries))):
            parts = codec.unpack(self.entries[index], list[Raw])
            parts[AT:AT] = times[index], None if numbers[index] < 0 else numbers[index]
            stored.append(codec.pack(parts))
        return stored


def pack_history(entries: Sequence[bytes], moves: Sequence[bytes]) -> bytes:
    """Return the compact form of a stored log and its moves, or refuse what cannot be read."""
    rests, times, numbers = [], [0], [0]
    for entry in entries:
        parts = parts_of(entry)
        number = codec.unpack(parts.pop(_MOVE_NUMBER), int | None)
        numbers.append(-1 if number is None else number)
        times.append(codec.unpack(parts.pop(AT), int))
        rests.append(Raw(codec.pack(parts)))
    for move in moves:
        codec.open_envelope(move)
    history = PackedHistory(rests, steps_of(times), steps_of(numbers), list(map(Raw, moves)))
    return deflate("history", codec.pack(history))


def unpack_history(data: bytes) -> PackedHistory:
    history: PackedHistory = codec.unpack(inflate(data), PackedHistory)
    return history


def parts_of(entry: bytes) -> list[Raw]:
    """Return the parts of a stored entry, with its commit's id blank."""
    codec.open_envelope(entry)
    parts: list[Raw] = codec.unpack(entry, list[Raw])
    parts[_COMMIT] = _NO_COMMIT
    return parts


def steps_of(numbers: Sequence[int]) -> list[int]:
    return [later - earlier for earlier, later in pairwise(numbers)]

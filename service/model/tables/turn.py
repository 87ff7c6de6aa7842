"""What a table keeps of the turn that is in progress."""

from typing import NamedTuple

from msgspec import Struct


class Choice(Struct, frozen=True, array_like=True):
    """A move that is sealed until its turn is whole. Only its own seat may be shown it."""

    seat: int
    notation: str
    by_bot: bool


class Timer(NamedTuple):
    """A wait for a person. Outages since it was set put its end off."""

    runs_out_at: int
    set_at: int

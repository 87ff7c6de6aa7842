"""Seasons, in each of which every player has a second rating that starts afresh."""

from typing import NamedTuple

from msgspec import Struct

MOST_SEASONS = 1000


class SeasonStart(Struct, frozen=True):
    """What is stored of a season. Its number and its end follow from its place in the list."""

    at: int
    name: str | None


class Season(NamedTuple):
    # From 1.
    number: int
    name: str | None
    started_at: int
    # When the next one started.
    ended_at: int | None

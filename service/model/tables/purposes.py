"""What a table keeps if it was opened for a search, for practice or for a tournament."""

from typing import NamedTuple

from msgspec import Struct


class Search(Struct, frozen=True, omit_defaults=True):
    """The wait of a player who has agreed to be moved to a table with a closer rating."""

    # The table at which they are being seated. Meanwhile their own takes nobody and cannot start.
    heading_for: str | None = None
    moved_to: str | None = None


class Practice(Struct, frozen=True):
    """The game whose seed and first moves a practice table has."""

    from_table_id: str
    after_move: int


class Fixture(NamedTuple):
    """A table's place in a tournament."""

    tournament_id: str
    round: int
    table_index: int

"""What workers do for a table."""

from dataclasses import dataclass
from enum import StrEnum

from msgspec import Struct


class WorkKind(StrEnum):
    # A bot's move, for its own seat or for a player whose clock has run out.
    MOVE = "move"
    FILL = "fill"
    ABANDON = "abandon"
    RATE = "rate"
    NOTIFY = "notify"
    HINT = "hint"


@dataclass(frozen=True, slots=True)
class Claim:
    table_id: str
    kind: WorkKind
    attempt: int
    # When another worker may take it. It also tells this claim from a later one.
    lease_end: int


class Notice(Struct, frozen=True):
    """A webhook that waits to be delivered."""

    id: str
    body: str


class Suggestion(Struct, frozen=True, array_like=True):
    notation: str
    win_chance: float

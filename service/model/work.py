"""What workers do for a table."""

from dataclasses import dataclass
from enum import StrEnum

from msgspec import Struct

from ai.reasons import Reason

# The most moves that a hint holds.
MAX_SUGGESTIONS = 10
# How long a webhook's receiver has to answer, and how long a worker holds an outbox for that. The
# lease is under the 30 seconds to which a new webhook cuts the wait.
DELIVERY_TIMEOUT_MS = 15_000
DELIVERY_LEASE_MS = 25_000
# How long a webhook waits for a receiver that does not take it.
UNDELIVERED_LIFETIME_MS = 30 * 86_400_000


class WorkKind(StrEnum):
    # A bot's move, for its own seat or for a player whose clock has run out.
    MOVE = "move"
    FILL = "fill"
    ABANDON = "abandon"
    RATE = "rate"
    NOTIFY = "notify"
    HINT = "hint"
    # The webhook that says that a deadline is near.
    REMIND = "remind"
    # Another look, with a wider gap, for a player who waits for a close rating.
    WIDEN = "widen"
    # The steps that follow the end of a table.
    CONCLUDE = "conclude"
    REVIEW = "review"
    COMPACT = "compact"


@dataclass(frozen=True, slots=True)
class Claim:
    """One worker's hold on a piece of due work."""

    table_id: str
    kind: WorkKind
    attempt: int
    # When another worker may take it. It also tells this claim from a later one.
    lease_end: int
    # The part of the queue that holds it.
    partition: int
    # Whether it is a move at a table where only bots are playing.
    is_unattended: bool = False


class Notice(Struct, frozen=True):
    """A webhook that waits to be delivered."""

    id: str
    body: str


class Suggestion(Struct, frozen=True, array_like=True):
    """One move of a hint."""

    notation: str
    win_chance: float
    reason: Reason | None = None

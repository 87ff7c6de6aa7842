"""What workers do, and the lines in which it waits for them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

from msgspec import Struct

from ai.reasons import Reason
from service.model.ids import fingerprint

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
    # A tournament's next step.
    DIRECT = "direct"
    # The end of the secrecy of a try at the daily deal.
    REVEAL = "reveal"


class Lane(StrEnum):
    """A sort of slow work, for which a worker has places of its own."""

    # Moves and hints for which a person waits.
    LIVE = "live"
    BOTS_ALONE = "bots"
    REVIEWS = "reviews"
    # Thinking that nobody waits for, which gets only the time that the other lanes leave.
    SPARE = "spare"
    WEBHOOKS = "webhooks"


class Line(NamedTuple):
    """The slow work that one player has caused in one lane and game. It is done oldest first."""

    lane: Lane
    game: str = ""
    # A short hash of the player's id.
    player: str = ""

    @classmethod
    def of(cls, lane: Lane, game: str, player_id: str) -> Self:
        return cls(lane, game, fingerprint(player_id)[:12])

    @classmethod
    def parse(cls, name: str) -> Self:
        lane, game, player = name.split("/")
        return cls(Lane(lane), game, player)

    @property
    def name(self) -> str:
        return "/".join(self)


# Where slow work waits if it was queued with no line. All other kinds are quick, and never wait.
DEFAULT_LINES = {
    WorkKind.MOVE: Line(Lane.LIVE),
    WorkKind.HINT: Line(Lane.LIVE),
    WorkKind.REVIEW: Line(Lane.REVIEWS),
    WorkKind.NOTIFY: Line(Lane.WEBHOOKS),
}


@dataclass(frozen=True, slots=True)
class Claim:
    """One worker's hold on a piece of due work."""

    # For work that belongs to no table, the id of whatever it is about.
    table_id: str
    kind: WorkKind
    attempt: int
    # When another worker may take it. It also tells this claim from a later one.
    lease_end: int
    # The part of the queue that holds it.
    partition: int
    # None for quick work.
    line: Line | None = None
    due_at: int = 0


class Notice(Struct, frozen=True):
    """A webhook that waits to be delivered."""

    id: str
    body: str


class Suggestion(Struct, frozen=True, array_like=True):
    """One move of a hint."""

    notation: str
    win_chance: float
    reason: Reason | None = None
    uncertainty: float = 1

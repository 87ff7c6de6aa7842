"""The inputs of the mutations at a table that is being played."""

import strawberry

from service.api.declare import field, optional
from service.api.enums import Emote
from service.api.seating.setup import REQUEST_ID

_TABLE = "The table."


@strawberry.input(description="The table to resign at.")
class ResignInput:
    table_id: strawberry.ID = field(_TABLE)


ONLY_IF_WAITING = (
    "Refuse with WRONG_STATUS unless the table is still waiting, so that ending a search cannot "
    "give up a game that has just started."
)


@strawberry.input(description="The table to leave.")
class LeaveTableInput:
    table_id: strawberry.ID = field(_TABLE)
    request_id: str | None = optional(REQUEST_ID)
    only_if_waiting: bool = field(ONLY_IF_WAITING, default=False)


@strawberry.input(description="The table at which to pause.")
class PauseGameInput:
    table_id: strawberry.ID = field(_TABLE)
    request_id: str | None = optional(REQUEST_ID)


@strawberry.input(description="The table at which to play on.")
class ResumeGameInput:
    table_id: strawberry.ID = field(_TABLE)
    request_id: str | None = optional(REQUEST_ID)


@strawberry.input(description="The table at which to take one's seat back.")
class ReclaimSeatInput:
    table_id: strawberry.ID = field(_TABLE)
    request_id: str | None = optional(REQUEST_ID)


@strawberry.input(
    description="Checked in this order: a repeat (success), WRONG_STATUS, STALE_MOVE, "
    "NOT_YOUR_TURN, and then INVALID_INPUT for text that is no move, or ILLEGAL_MOVE."
)
class PlayMoveInput:
    table_id: strawberry.ID = field(_TABLE)
    move: str = field("A legal move's notation.")
    move_number: int = field(
        "The table's moveCount + 1, which is the same for all seats that choose at once. The same "
        "player, move and number again is a repeat."
    )


@strawberry.input(description="Something to say.")
class SendEmoteInput:
    table_id: strawberry.ID = field(_TABLE)
    emote: Emote = field("The phrase.")
    request_id: str | None = optional(REQUEST_ID)


@strawberry.input(description="The game to call off.")
class AbortGameInput:
    table_id: strawberry.ID = field(_TABLE)

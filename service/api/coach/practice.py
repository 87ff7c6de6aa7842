"""A practice table's origin, and the input that opens one."""

from typing import Self

import strawberry

from service.api.declare import field, optional
from service.api.seating.setup import REQUEST_ID
from service.model.tables.table import Table


@strawberry.type(description="The game from which a practice table goes on.")
class Practice:
    from_table_id: strawberry.ID = field("Its table, which is finished and may since have expired.")
    after_move: int = field("How many of its moves were copied. The log begins with them.")

    @classmethod
    def of(cls, table: Table) -> Self | None:
        if (origin := table.practice) is None:
            return None
        return cls(from_table_id=strawberry.ID(origin.from_table_id), after_move=origin.after_move)


@strawberry.input(description="The position from which to try again.")
class PracticeFromInput:
    table_id: strawberry.ID = field("A finished game, or a running one with no other person.")
    after_move: int = field("How many moves to keep: one less than the move to try again.")
    seat: int | None = optional("The seat to play. The viewer's own if left out.")
    strength: int | None = optional("From 1 to 10, for every bot. If left out, they stay the same.")
    request_id: str | None = optional(REQUEST_ID)

"""What a table says of the daily deal."""

from typing import Self

import strawberry

from service.api.declare import field
from service.model import daily
from service.model.instants import Instant
from service.model.tables.table import Table

DAY = "The day in UTC, such as 2027-01-31."
CLOSES_AT = "When a try must have ended, to count. It is half an hour after the day does."


@strawberry.type(description="The daily deal at which a table is a try.")
class DailyTable:
    day: str = field(DAY)
    closes_at: Instant = field(CLOSES_AT)
    reveals_at: Instant = field("When this table stops being sealed.")
    is_sealed: bool = field(
        "While it is, even a finished game has no seed, shown secrets, review or practice."
    )

    @classmethod
    def of(cls, table: Table) -> Self | None:
        if (mark := table.daily) is None:
            return None
        return cls(
            day=daily.format_day(mark.day),
            closes_at=Instant(daily.closes_at(mark.day)),
            reveals_at=Instant(mark.reveal_at(table.id)),
            is_sealed=table.is_sealed,
        )

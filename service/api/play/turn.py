"""Who is deciding at a table, and by when."""

from typing import Self

import strawberry

from service.api.declare import field
from service.api.games.game_api import GameMove
from service.api.play.table_view import TableView
from service.model.instants import Instant, instant_or_none


@strawberry.type(description="A seat that the table is waiting for.")
class DecidingSeat:
    seat: int = field("Its index.")
    deadline: Instant | None = field(
        "When its clock runs out, if it has one. An outage of the service puts it off."
    )

    @classmethod
    def all_at(cls, view: TableView) -> list[Self]:
        return [
            cls(seat=seat, deadline=instant_or_none(view.reader.deadline(view.table, seat)))
            for seat in view.table.deciding_seats
        ]


@strawberry.type(
    description="A time in which seats may react. It always runs to its end, and until then "
    "nobody can tell who has answered, or who could."
)
class ReactionWindow:
    seconds: float = field("How long it lasts in all.")
    closes_at: Instant = field("When it ends. An outage of the service puts it off.")
    default_move: GameMove = field("What a seat plays by not answering, which is no missed turn.")

    @classmethod
    def of(cls, view: TableView) -> Self | None:
        turn = view.table.turn
        if turn.window is None or view.table.paused_at:
            return None
        return cls(
            seconds=turn.window.seconds,
            closes_at=Instant(view.reader.deadline(view.table, turn.seats[0]) or 0),
            default_move=view.move(turn.window.default),
        )

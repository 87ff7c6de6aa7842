"""A table's time banks and its pause."""

from typing import Self

import strawberry

from service.api.declare import field
from service.api.play.table_view import TableView
from service.model.instants import Instant, instant_or_none
from service.model.tables.setup import Bank
from service.model.tables.table import Table

TIME_BANK = "Each player's time for the whole game. Whoever uses it up loses, as by resigning."
_INCREMENT = "What each of the player's own moves adds to it"


@strawberry.input(description="A time bank.")
class TimeBankInput:
    seconds: int = field("What each player starts with, from 10 seconds to 14 days.")
    increment_seconds: int = field(f"{_INCREMENT}; a day at most.", default=0)


def bank_or_none(given: TimeBankInput | None) -> Bank | None:
    return Bank(given.seconds, given.increment_seconds) if given else None


@strawberry.type(description="One seat's time bank.")
class SeatBank:
    seat: int = field("Its index.")
    seconds_left: float = field("What it held when its clock last stopped.")
    runs_out_at: Instant | None = field(
        "Set while its clock runs. An outage of the service puts it off."
    )


@strawberry.type(description=TIME_BANK)
class TimeBank:
    seconds: int = field("What each player starts with.")
    increment_seconds: int = field(f"{_INCREMENT}.")
    seats: list[SeatBank] = field("Every seat's bank, in order. A bot's does not run.")

    @classmethod
    def of(cls, view: TableView) -> Self | None:
        table = view.table
        if (bank := table.setup.bank) is None:
            return None
        seats = [
            SeatBank(
                seat=index,
                seconds_left=max(bank.seconds - seat.bank_spent_ms / 1000, 0),
                runs_out_at=instant_or_none(view.reader.end_of(table.bank_timer_of(index))),
            )
            for index, seat in enumerate(table.seats)
        ]
        return cls(seconds=bank.seconds, increment_seconds=bank.increment_seconds, seats=seats)


@strawberry.type(description="A pause, or a request for one.")
class GamePause:
    since: Instant | None = field("When the game was paused; null while someone has yet to agree.")
    asked_by: list[int] = field("Until then, the seats that have asked for it or agreed.")

    @classmethod
    def of(cls, table: Table) -> Self | None:
        if not (table.is_open and (table.paused_at or table.pause_asked_by)):
            return None
        return cls(since=instant_or_none(table.paused_at), asked_by=list(table.pause_asked_by))

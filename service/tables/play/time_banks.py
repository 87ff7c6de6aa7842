"""Keeping each seat's time bank."""

from service.model.tables.table import Table
from service.tables.draft import Draft


def settle(draft: Draft, seat: int, *, earns_increment: bool = False) -> None:
    """Take the time that a seat has been deciding out of its bank, as its clock stops."""
    table = draft.table
    if (bank := table.setup.bank) is None or (timer := table.bank_timer_of(seat)) is None:
        return
    spent = draft.uptime.between(timer.set_at, draft.now)
    earned = bank.increment_seconds * 1000 if earns_increment else 0
    draft.update_seat(seat, bank_spent_ms=table.seats[seat].bank_spent_ms + spent - earned)


def runs_out_first(table: Table, seat: int) -> bool:
    """Tell whether the seat's bank runs out before its time for this move does."""
    timer = table.bank_timer_of(seat)
    return timer is not None and timer == table.timer_of(seat)

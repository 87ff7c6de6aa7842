"""Taking the seat of one's choice at a waiting table."""

from service.model.errors import UserErrorCode, refused
from service.model.players.player import Person
from service.model.tables import log
from service.model.tables.seat import BotReason, Seat
from service.model.tables.setup import SeatOrder
from service.model.tables.table import Status
from service.model.validation import check_range
from service.tables.draft import Draft
from service.tables.refusals import require_not_binding, require_status
from service.tables.seating import seat_filling


def seat_person(draft: Draft, person: Person, wanted: int | None) -> None:
    """Seat a player who arrives, in the seat that they want if they name one."""
    is_theirs = wanted in draft.table.free_seats and draft.table.seat_order is SeatOrder.CHOICE
    seat_filling.seat_person(draft, person, [wanted] if wanted is not None and is_theirs else None)
    if wanted is not None:
        move_to(draft, person, wanted)


def move_to(draft: Draft, person: Person, wanted: int) -> None:
    """Move a seated player to a seat that is free, or swap them with a bot."""
    table, own = draft.table, draft.table.seat_of(person.id)
    assert own is not None, "the player has a seat"
    if wanted == own:
        return
    check_range("seat", wanted, 0, len(table.seats) - 1)
    require_status(table, Status.WAITING)
    if table.seat_order is not SeatOrder.CHOICE:
        raise refused(UserErrorCode.NOT_ALLOWED, "seats_not_chosen", field="seat")
    require_not_binding(table)
    other = table.seats[wanted]
    if other.is_human or other.reserved_for:
        raise refused(UserErrorCode.TABLE_FULL, "seat_taken", field="seat")
    draft.count_repeatable_change()
    if other.bot:
        draft.emit(log.BotRemoved(wanted))
    draft.emit(log.SeatChosen(wanted, own))
    seats, since = list(table.seats), draft.table.version
    seats[own], seats[wanted] = Seat(since=since), Seat(person, since=since)
    draft.update(seats=tuple(seats))
    if other.bot:
        seat_filling.seat_bot(draft, own, other.bot, other.strength, BotReason.INVITED)
        draft.update_seat(own, is_matched=other.is_matched)

"""Calling off a game before everyone has had a turn."""

from service.model.tables import log
from service.model.tables.seat import STAND_IN_MOVES_TO_ABORT, Seat
from service.model.tables.table import AbandonReason, Status, Table
from service.tables.draft import Draft

NO_SHOW_MS = 60_000


def may_abort(table: Table, seat: int | None) -> bool:
    """Tell whether the player in this seat may abort, because someone has yet to make a move.

    A player for whom a bot has moved has had their turn, though the others may still abort.
    """
    if seat is None or table.status is not Status.PLAYING or table.seats[seat].forfeited_at:
        return False
    if table.is_binding or table.seats_out:
        return False
    is_untried = table.seats[seat].abort_window == STAND_IN_MOVES_TO_ABORT
    return is_untried or bool(_others_yet_to_move(table, seat))


def is_excused(table: Table, seat: int, now: int) -> bool:
    """Tell whether an abort lets nobody down: the player faces only bots, or a no-show."""
    if sum(other.is_human for other in table.seats) == 1:
        return True
    return any(
        other.abort_window < STAND_IN_MOVES_TO_ABORT
        or (index in table.deciding_seats and now - table.asked_at(index) >= NO_SHOW_MS)
        for index, other in _others_yet_to_move(table, seat).items()
    )


def abort(draft: Draft, seat: int) -> None:
    reason = AbandonReason.CANCELLED
    draft.update(
        status=Status.ABANDONED, abandon_reason=reason, aborted_by=seat, ended_at=draft.now
    )
    draft.emit(log.TableAbandoned(seat, reason))


def _others_yet_to_move(table: Table, seat: int) -> dict[int, Seat]:
    return {
        index: other
        for index, other in enumerate(table.seats)
        if index != seat and other.abort_window and not other.forfeited_at
    }

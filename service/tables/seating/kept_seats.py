"""Seats that are kept for a player, by an invitation or at a rematch."""

from msgspec.structs import replace

from service.model.errors import UserErrorCode, refused
from service.model.players.player import Person
from service.model.tables import log
from service.model.tables.seat import Awaited
from service.tables.draft import Draft


def invite(draft: Draft, person: Person, *, is_silent: bool) -> None:
    """Keep the lowest free seat for a player, or refuse if there is none."""
    if not draft.table.free_seats:
        raise refused(UserErrorCode.TABLE_FULL, "table_full")
    seat = draft.table.free_seats[0]
    draft.count_repeatable_change()
    draft.emit(log.PlayerChanged(seat, invitation=log.InvitationStep.SENT))
    awaited = Awaited(
        person.name, is_invited=True, is_silent=is_silent, is_program=person.is_program
    )
    draft.update_seat(seat, reserved_for=person.id, awaited=awaited, since=draft.table.version)


def decline(draft: Draft, player_id: str) -> None:
    """Free the seat that is kept for a player who will not come, if there is one."""
    if (seat := draft.table.seat_kept_for(player_id)) is None:
        return
    awaited = draft.table.seats[seat].awaited
    if awaited and awaited.is_invited:
        draft.emit(log.PlayerChanged(seat, invitation=log.InvitationStep.DECLINED))
    else:
        draft.emit(log.RematchDeclined(seat))
    draft.update_seat(seat, reserved_for=None, awaited=None)


def withdraw(draft: Draft, player_id: str) -> None:
    """Free the seat that is kept for a player whom the host no longer wants, if there is one."""
    if (seat := draft.table.seat_kept_for(player_id)) is not None:
        draft.emit(log.PlayerChanged(seat, invitation=log.InvitationStep.WITHDRAWN))
        draft.update_seat(seat, reserved_for=None, awaited=None)


def show_as(draft: Draft, person: Person) -> int | None:
    """Show an awaited player as they are now, and return their seat if that changed it."""
    seat = draft.table.seat_kept_for(person.id)
    awaited = None if seat is None else draft.table.seats[seat].awaited
    if seat is None or awaited is None or draft.table.seats[seat].awaited_person == person:
        return None
    shown = replace(awaited, name=person.name, is_program=person.is_program)
    draft.update_seat(seat, awaited=shown)
    return seat

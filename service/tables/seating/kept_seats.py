"""Seats that are kept for a player, by an invitation or at a rematch."""

from collections.abc import Sequence

from msgspec.structs import replace

from service.model.errors import UserErrorCode, refused
from service.model.players.player import Person
from service.model.tables import log
from service.model.tables.seat import Awaited, Invitee
from service.tables.draft import Draft
from service.tables.refusals import require_welcome
from service.tables.seating import seat_order


def invite(draft: Draft, invitees: Sequence[Invitee], *, beside: int | None = None) -> None:
    """Keep a free seat for each player, or refuse. With `beside`, they are that seat's partners."""
    is_partner = beside is not None
    step = log.InvitationStep.SENT_BY_PARTNER if is_partner else log.InvitationStep.SENT
    for person, is_silent in invitees:
        table = draft.table
        require_welcome(table, person)
        free = table.free_seats if beside is None else seat_order.free_beside(table, beside)
        if not free:
            raise refused(UserErrorCode.TABLE_FULL, "table_full")
        seat = seat_order.in_order(table, free, person.id)[0]
        draft.count_repeatable_change()
        draft.emit(log.PlayerChanged(seat, invitation=step))
        awaited = Awaited(
            person.name,
            is_invited=True,
            is_silent=is_silent,
            is_program=person.is_program,
            is_partner=is_partner,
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


def withdraw_lone_partners(draft: Draft) -> None:
    """Free the seats that were kept for the partners of someone who has gone."""
    table = draft.table
    for index, seat in enumerate(table.seats):
        is_lone = not any(table.seats[each].present_id for each in table.team_of(index))
        if seat.reserved_for and seat.awaits_partner and is_lone:
            withdraw(draft, seat.reserved_for)


def show_as(draft: Draft, person: Person) -> int | None:
    """Show an awaited player as they are now, and return their seat if that changed it."""
    seat = draft.table.seat_kept_for(person.id)
    awaited = None if seat is None else draft.table.seats[seat].awaited
    if seat is None or awaited is None or draft.table.seats[seat].awaited_person == person:
        return None
    shown = replace(awaited, name=person.name, is_program=person.is_program)
    draft.update_seat(seat, awaited=shown)
    return seat

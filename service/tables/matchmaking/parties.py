"""Seating a player who has asked for a quick match with partners."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from service.model.errors import UserErrorCode, refused
from service.model.players.player import Person
from service.model.tables.seat import Invitee
from service.model.tables.table import Table
from service.tables.draft import Draft
from service.tables.seating import creation, kept_seats, seat_filling, seat_order


def first_draft(table: Table, host: Person, partners: Sequence[Invitee]) -> Draft:
    """Seat the host at an empty table, and keep seats in their team for their partners."""
    seats = seat_order.free_for_party(table, 1 + len(partners))
    draft = creation.first_draft(table, host, host_seats=seats)
    kept_seats.invite(draft, partners, beside=draft.table.seat_of(host.id))
    return draft


def seat_party(
    draft: Draft, person: Person, partners: Sequence[Invitee], wait_seconds: int
) -> None:
    """Seat a player, keep seats in their team for their partners, and give those time to come."""
    present = {player.id for player in draft.table.players}
    if any(partner.person.id in present for partner in partners):
        # They have come on their own since the table was chosen.
        raise refused(UserErrorCode.TABLE_FULL, "table_full")
    seats = seat_order.free_for_party(draft.table, 1 + len(partners))
    seat_filling.seat_person(draft, person, seats)
    kept_seats.invite(draft, partners, beside=draft.table.seat_of(person.id))
    table = draft.table
    if (wait := table.setup.fill_after_seconds) is not None:
        # Bounded, so that parties who come and go cannot keep the others waiting.
        waited = min(math.ceil((draft.now - table.created_at) / 1000), wait_seconds)
        longer = max(wait, waited + wait_seconds)
        draft.update(setup=replace(table.setup, fill_after_seconds=longer))

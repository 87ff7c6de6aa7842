"""Seating the players whom an operator has named for a new table."""

from collections.abc import Sequence

from service.model.players.player import Person
from service.model.tables.table import Table
from service.tables.draft import Draft
from service.tables.seating import seat_filling
from service.tables.seating.creation import first_draft


def paired_draft(table: Table, people: Sequence[Person]) -> Draft:
    """Seat the people in order, with the first as host, and start the game if no seat is left."""
    host, *others = people
    draft = first_draft(table, host)
    for person in others:
        seat_filling.seat_person(draft, person)
        seat_filling.start_if_full(draft)
    return draft

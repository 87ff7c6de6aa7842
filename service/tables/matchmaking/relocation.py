"""A lone player's search for a close rating, and their move to another table.

Two tables cannot be changed at once, so a move has three steps. The player's own table is closed
to others, they are seated at the other table, and then their own is either ended or opened again.
"""

import math

from service.model.tables import log
from service.model.tables.purposes import Search
from service.model.tables.table import AbandonReason, Table
from service.tables.draft import Draft
from service.tables.play.moves import abandon

# The wait for people is cut into steps, and the gap that is allowed doubles with each.
_STEPS = 6
# From this step on any gap is allowed, so that two people always meet before bots fill a table.
_UNLIMITED_FROM = 4


def allowed_gap(first_gap: int, waited_ms: int, wait_seconds: int) -> float:
    """Return how far apart two ratings may be after this much of the wait."""
    step = max(0, waited_ms) * _STEPS // (wait_seconds * 1000) if wait_seconds else _STEPS
    return math.inf if step >= _UNLIMITED_FROM else first_gap << step


def next_widening(table: Table, after: int) -> int | None:
    """Return when the table's search next widens, or None if bots will fill it first."""
    wait_ms = (table.setup.fill_after_seconds or 0) * 1000
    times = (table.created_at + math.ceil(wait_ms * step / _STEPS) for step in range(1, _STEPS))
    return next((at for at in times if at > after), None)


def set_out(draft: Draft, destination: str) -> None:
    """Close the table to others while its player tries for a seat elsewhere, if they may move."""
    if draft.table.may_be_relocated and not draft.table.heading_for:
        draft.update(search=Search(heading_for=destination))
        draft.emit(log.PlayerChanged(None, is_moving=True))


def arrive(draft: Draft, destination: str) -> None:
    """End the table, and point it to the one at which its player now sits."""
    if draft.table.heading_for == destination:
        draft.update(search=Search(moved_to=destination))
        if draft.table.is_open:
            abandon(draft, AbandonReason.CANCELLED)
        else:
            draft.emit(log.PlayerChanged(None, is_moving=True))


def turn_back(draft: Draft, destination: str) -> None:
    """Open the table again, because its player got no seat at the other one."""
    if draft.table.heading_for == destination:
        draft.update(search=Search())
        draft.emit(log.PlayerChanged(None, is_moving=False))

"""Taking the rating off a game that a restore has brought back."""

from msgspec.structs import replace

from service.model.tables import log
from service.model.tables.table import Table
from service.tables.draft import Draft


def is_to_be_rated(table: Table) -> bool:
    """Tell whether it is rated and still open. A waiting table has its seed already."""
    return table.is_open and table.setup.rated


def unrate(draft: Draft) -> None:
    """Let the game go on unrated, since its players may have seen its seed or its hands."""
    table = draft.table
    if not is_to_be_rated(table):
        return
    # Its players sat down to a game without hints.
    draft.update(setup=replace(table.setup, rated=False, hints=False))
    if table.may_be_relocated and not table.heading_for:
        draft.update(search=None)
    for index, seat in enumerate(table.seats):
        if not seat.forfeited_at:
            draft.update_seat(index, away_since=None)
    draft.emit(log.TableUnrated(None))

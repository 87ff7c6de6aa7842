"""The moves that a table offers a seat."""

from engine.game import normalise_notation
from engine.legal_moves import LegalMoves, ListedMoves, Parts, legal_moves_for
from service.model.tables.table import Table
from service.model.validation import check_text


def legal_moves_of(table: Table, seat: int | None) -> LegalMoves:
    """Return the seat's legal moves, which are none unless the table waits for its player."""
    if seat is None or not table.must_decide(seat):
        return ListedMoves(())
    return legal_moves_for(table.rules, table.state, seat)


def parse_prefix(prefix: str | None) -> Parts:
    """Return the parts of a notation's beginning, as a client typed it."""
    check_text("prefix", prefix or None)
    return tuple(part for part in normalise_notation(prefix or "").split(":") if part)

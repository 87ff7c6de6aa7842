"""The moves that a table offers a seat."""

from engine.game import Move, normalise_notation
from service.model.tables.table import Table
from service.model.validation import check_text
from service.tables.refusals import require_move_number


def legal_moves_of(table: Table, seat: int | None) -> tuple[Move, ...]:
    """Return the seat's legal moves, which are none unless the table waits for its player."""
    return table.rules.legal_moves(table.state) if table.must_decide(seat) else ()


def branch_legal_moves(
    table: Table, seat: int | None, move_number: int, prefix: str | None
) -> dict[str, list[Move]]:
    """Return the moves under a prefix, grouped by one more part of their notation.

    A prefix is whole parts: `a:b` matches `a:b` and `a:b:c`, but not `a:bc`.
    """
    check_text("prefix", prefix or None)
    require_move_number(table, move_number)
    wanted = [part for part in normalise_notation(prefix or "").split(":") if part]
    branches: dict[str, list[Move]] = {}
    for move in legal_moves_of(table, seat):
        parts = move.notation.split(":")
        if parts[: len(wanted)] == wanted:
            branches.setdefault(":".join(parts[: len(wanted) + 1]), []).append(move)
    return branches

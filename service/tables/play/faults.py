"""Records from which an exception in a game's rules can be met again. They hold every secret."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.legal_moves import legal_moves_for
from service.model.tables.log import PlayedMove
from service.model.tables.table import Table
from service.model.tables.turn import Choice
from service.tables.play.records import (
    GameRecord,
    RecordedFault,
    RecordedMove,
    RecordedSeat,
    record_of,
)

_LONGEST_MESSAGE = 2000
_MOVES_TRIED = 500


def describe(error: Exception) -> tuple[str, str]:
    """Return an exception's type and message, as a record keeps them."""
    message = str(error)[:_LONGEST_MESSAGE].encode(errors="replace").decode()
    return type(error).__qualname__, message


def fault_record(table: Table, error: Exception, attempts: Iterable[PlayedMove] = ()) -> GameRecord:
    """Return a record with the seed and no names. It lacks the moves that the table has stored."""
    return replace(
        record_of(table, [], None),
        seed=table.seed,
        seats=[RecordedSeat(None, seat.bot and seat.bot.value) for seat in table.seats],
        moves=_recorded((*table.choices, *attempts)),
        fault=RecordedFault(*describe(error), table.move_count),
    )


def with_stored_moves(record: GameRecord, stored: Iterable[PlayedMove]) -> GameRecord:
    return replace(record, moves=_recorded(stored) + record.moves)


def try_position(table: Table) -> None:
    """Ask the rules all that clients and bots ask of a position, and let them throw."""
    rules, state = table.rules, table.state
    if state is None:
        return
    for seat in table.turn.seats:
        for move in legal_moves_for(rules, state, seat).at_most(_MOVES_TRIED):
            rules.parse_move(move.notation)
    for viewer in (*range(len(table.seats)), None):
        table.hosted.api.state(rules.view(state, viewer))
    rules.scores(state)


def _recorded(moves: Iterable[PlayedMove | Choice]) -> list[RecordedMove]:
    return [RecordedMove(move.seat, move.notation, move.by_bot) for move in moves]

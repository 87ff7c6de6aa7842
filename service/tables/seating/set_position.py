"""A seeded table whose game starts with moves already played."""

from collections.abc import Sequence

from service.model.errors import RuleRefusalError, ServiceError, UserErrorCode
from service.model.tables.table import Status
from service.model.validation import check_text
from service.tables.draft import Draft
from service.tables.play import moves

# They are played in the one commit that starts the game.
MAX_PRESET_MOVES = 1000


def check_moves(notations: Sequence[str], seed: str | None) -> None:
    """Refuse moves that could be no position of any game."""
    if notations and seed is None:
        raise _refusal("needs_seed")
    if len(notations) > MAX_PRESET_MOVES:
        raise _refusal("too_long", most=MAX_PRESET_MOVES, count=len(notations))
    for notation in notations:
        check_text("moves", notation)


def play_preset_move(draft: Draft, notation: str) -> None:
    """Play a move for the first seat that has yet to choose, or refuse it by its number."""
    table = draft.table
    number, seat = table.move_count + len(table.choices) + 1, table.unanswered_seats[0]
    try:
        move = moves.parse_move(table, notation)
        moves.repeat_move(draft, seat, move, by_bot=table.seats[seat].bot is not None)
    except RuleRefusalError as error:
        raise _refusal("bad_move", number=number, move=notation, why=error) from None
    if draft.table.status is not Status.PLAYING:
        raise _refusal("ends_game", number=number)


def play_preset_moves(draft: Draft) -> None:
    """Play the moves with which a table was opened, just after its deal."""
    for notation in draft.table.moves_to_preset:
        play_preset_move(draft, notation)
    draft.update(moves_to_preset=())
    # Nobody made these moves just now, so whoever is next must be told.
    draft.mover = None


def _refusal(key: str, **details: object) -> ServiceError:
    error = ServiceError(UserErrorCode.INVALID_INPUT, f"seating.position.{key}", field="moves")
    error.details = details
    return error

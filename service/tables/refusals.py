"""Checks that many use cases make of a table and its caller."""

from service.model.errors import ServiceError, UserErrorCode, refused
from service.model.players.player import Account, Person
from service.model.settings import Settings
from service.model.tables.table import Status, Table


def no_such_table() -> ServiceError:
    return refused(UserErrorCode.NOT_FOUND, "no_such_table", field="tableId")


def require_visible(table: Table, player_id: str | None) -> None:
    if not table.is_visible_to(player_id):
        raise no_such_table()


def wrong_status(table: Table) -> ServiceError:
    return refused(UserErrorCode.WRONG_STATUS, f"table_is_{table.status}")


def require_status(table: Table, status: Status) -> None:
    if table.status is not status:
        raise wrong_status(table)


def require_host(table: Table, player_id: str) -> None:
    require_visible(table, player_id)
    if not table.is_host(player_id):
        raise refused(UserErrorCode.NOT_ALLOWED, "host_only")


def require_not_binding(table: Table) -> None:
    if table.is_binding:
        reason = "daily_has_one_try" if table.daily else "pairing_is_binding"
        raise refused(UserErrorCode.NOT_ALLOWED, reason)


def require_unsealed(table: Table, field: str | None = None) -> None:
    """Refuse what would give away a daily deal that others may still be playing."""
    if table.is_sealed:
        raise refused(UserErrorCode.NOT_ALLOWED, "daily_is_sealed", field=field)


def require_seat(table: Table, player_id: str) -> int:
    """Return the player's seat, or refuse a player who has none."""
    require_visible(table, player_id)
    seat = table.seat_of(player_id)
    if seat is None:
        raise refused(UserErrorCode.NOT_ALLOWED, "not_seated")
    return seat


def require_move_number(table: Table, move_number: int) -> None:
    """Refuse unless the game is running and this is the number of its next move."""
    require_status(table, Status.PLAYING)
    if move_number != table.move_count + 1:
        raise refused(
            UserErrorCode.STALE_MOVE,
            "stale_move",
            field="moveNumber",
            given=move_number,
            expected=table.move_count + 1,
        )


def require_turn(table: Table, seat: int | None) -> int:
    """Return the seat if the table waits for its player, and otherwise refuse with the reason."""
    if seat is not None and table.must_decide(seat):
        return seat
    if table.paused_at:
        raise refused(UserErrorCode.WRONG_STATUS, "game_is_paused")
    if seat is None:
        reason = "not_seated"
    elif table.seats[seat].forfeited_at:
        reason = "seat_given_up"
    elif table.choice_of(seat) and not table.seats[seat].bot:
        reason = "already_chosen"
    else:
        reason = "bot_has_seat" if table.seats[seat].bot else "not_your_turn"
    raise refused(UserErrorCode.NOT_YOUR_TURN, reason)


def require_rated_play(table: Table, account: Account, settings: Settings) -> None:
    """Refuse a guest at a rated table, if the operator keeps those to players with an identity."""
    if table.setup.rated and settings.rated_needs_identity and not account.has_identity:
        raise refused(UserErrorCode.NOT_ALLOWED, "rated_needs_identity")


def require_welcome(table: Table, person: Person) -> None:
    """Refuse a program a seat, taken or kept, where quick match has seated a person."""
    if person.is_program and table.is_peoples_match:
        raise ServiceError(UserErrorCode.NOT_ALLOWED, "programs.peoples_match")

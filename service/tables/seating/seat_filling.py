"""Filling a waiting table's seats, and starting its game."""

from collections.abc import Collection

from msgspec import UNSET

from ai.levels import Level
from engine.dealer import Dealer, seed_from_text
from service.model.errors import UserErrorCode, refused, unavailable
from service.model.players.player import Person
from service.model.tables import log
from service.model.tables.seat import STAND_IN_MOVES_TO_ABORT, BotReason
from service.model.tables.table import Status, Table
from service.tables.draft import Draft
from service.tables.play.moves import take_step
from service.tables.refusals import wrong_status
from service.tables.seating import kept_seats, seat_order, set_position

_REMOVALS_KEPT = 100


def _seat_for(table: Table, player_id: str, among: Collection[int]) -> int:
    """Return the seat kept for this player, or else the one of these that is theirs by order."""
    if not table.is_open:
        raise wrong_status(table)
    if table.keeps_out(player_id):
        raise refused(UserErrorCode.NOT_ALLOWED, "removed_by_host")
    if (kept := table.seat_kept_for(player_id)) is not None:
        return kept
    if not among:
        raise refused(UserErrorCode.TABLE_FULL, "table_full")
    return seat_order.in_order(table, among, player_id)[0]


def seat_person(draft: Draft, person: Person, among: Collection[int] | None = None) -> None:
    """Seat a player. `among` narrows the free seats that they may get."""
    seat = _seat_for(draft.table, person.id, draft.table.free_seats if among is None else among)
    draft.count_repeatable_change()
    if not draft.table.is_host(person.id):
        end_search(draft)
    draft.emit(log.PlayerJoined(seat))
    draft.update_seat(
        seat, person=person, reserved_for=None, awaited=None, since=draft.table.version
    )


def seat_bot(
    draft: Draft, seat: int, level: Level, strength: int | None, reason: BotReason
) -> None:
    end_search(draft)
    draft.emit(log.BotSeated(seat, level, reason, strength or UNSET))
    draft.update_seat(
        seat, bot=level, strength=strength, bot_reason=reason, reserved_for=None, awaited=None
    )
    if not draft.table.seats[seat].is_human:
        draft.update_seat(seat, since=draft.table.version)


def remove_person(draft: Draft, player_id: str) -> None:
    """Free the seat that a player has taken or that is kept for them, and keep them out."""
    table = draft.table
    if (seat := table.seat_of(player_id)) is not None:
        draft.emit(log.PlayerLeft(seat, is_removed=True))
        draft.update_seat(seat, person=None, since=draft.table.version)
    kept_seats.withdraw(draft, player_id)
    kept_seats.withdraw_lone_partners(draft)
    marks = (*table.removals, table.removal_mark(player_id))
    draft.update(removals=marks[-_REMOVALS_KEPT:])


def start_if_full(draft: Draft) -> None:
    """Deal and start the game if no seat is empty."""
    table = draft.table
    if any(seat.is_empty for seat in table.seats):
        return
    draft.update(status=Status.PLAYING)
    draft.emit(log.GameStarted(None))
    dealer = Dealer(seed_from_text(table.seed))
    take_step(draft, table.rules.start(len(table.seats), table.options, dealer))
    set_position.play_preset_moves(draft)
    own_moves = 0 if table.setup.rated or table.setup.clock_seconds else None
    for index, seat in enumerate(table.seats):
        if seat.is_human:
            draft.update_seat(index, abort_window=STAND_IN_MOVES_TO_ABORT, own_moves=own_moves)


def fill_and_start(draft: Draft) -> None:
    """Seat a bot in every empty seat, and start the game."""
    for index, seat in enumerate(draft.table.seats):
        if seat.is_empty:
            seat_bot(draft, index, *draft.table.bot_for(index), BotReason.FILLED)
    start_if_full(draft)


def end_search(draft: Draft) -> None:
    """Keep a host who is no longer alone from being moved to another table."""
    if draft.table.heading_for:
        raise unavailable("table_busy")
    if draft.table.search:
        draft.update(search=None)

"""What becomes of a seat whose player times out, resigns or leaves."""

from collections.abc import Mapping

from engine.game import Move
from service.model.players.player import Account
from service.model.tables import log
from service.model.tables.seat import RATED_STAND_IN_MOVES, BotReason
from service.model.tables.table import AbandonReason, Status
from service.tables.draft import Draft
from service.tables.play.moves import abandon, finish_by_forfeit, make_move
from service.tables.seating import kept_seats
from service.tables.seating.seat_filling import seat_bot

MISSED_TURNS_BEFORE_TAKEOVER = 2
_DEPARTURES_KEPT = 20


def play_by_bots(draft: Draft, moves: Mapping[int, Move]) -> None:
    """Play bots' moves in one turn, for their own seats or for players who are late or away."""
    # Counted first, so that a move that ends the game counts like any other.
    lost = [] if draft.table.turn.window else _count_absences(draft, list(moves))
    for seat, move in moves.items():
        draft.note_attempt(seat, move.notation, by_bot=True)
        make_move(draft, seat, move, by_bot=True)
    if lost and draft.table.is_open:
        draft.emit(*map(log.SeatForfeited, lost))
        _forfeit_together(draft, lost)


def reclaim(draft: Draft, seat: int) -> None:
    """Give a seat back to the player from whom a bot took it."""
    draft.update_seat(
        seat, bot=None, strength=None, bot_reason=None, missed_turns=0, away_since=None
    )
    draft.emit(log.SeatReclaimed(seat))
    _restart_turn(draft, seat)


def resign(draft: Draft, seat: int) -> None:
    draft.emit(log.PlayerResigned(seat))
    _forfeit_together(draft, [seat])


def leave(draft: Draft, account: Account) -> None:
    """Take the player away from an open table, and settle its host, their seat and the game."""
    table = draft.table
    seat = table.seat_of(account.id)
    is_rated_duel = table.setup.rated and table.status is Status.PLAYING and len(table.seats) == 2
    if is_rated_duel and seat is not None:
        # Otherwise the other player would have to sit through a bot's game to get the win.
        resign(draft, seat)
        return
    note_departure(draft, account)
    draft.emit(log.PlayerLeft(seat))
    if seat is not None and table.status is Status.WAITING:
        draft.update_seat(seat, person=None, since=draft.table.version)
    elif seat is not None:
        forfeited_at = table.seats[seat].forfeited_at or draft.table.version
        draft.update_seat(seat, has_left=True, forfeited_at=forfeited_at)
    staying = [index for index, other in enumerate(draft.table.seats) if other.present_id]
    if not staying:
        if table.is_host(account.id):
            draft.update(host=None)
        if table.status is Status.PLAYING and table.rates_people:
            # Abandoning it would let whoever gave up first escape the loss.
            finish_by_forfeit(draft)
        else:
            abandon(draft, AbandonReason.EVERYONE_LEFT)
        return
    if table.is_host(account.id):
        draft.update(host=table.seats[staying[0]].person)
        draft.emit(log.HostChanged(staying[0]))
    if seat is not None and table.status is Status.PLAYING:
        _hand_to_bot(draft, seat, BotReason.LEFT)


def expel(draft: Draft, account: Account) -> None:
    """Take a banned player away from an open table, or free the seat that is kept for them."""
    table = draft.table
    if table.is_open and table.has_member(account.id):
        seat = table.seat_of(account.id)
        if seat is not None and not table.seats[seat].forfeited_at:
            draft.banned_seat = seat
        leave(draft, account)
    kept_seats.decline(draft, account.id)


def end_idle_table(draft: Draft) -> None:
    """Abandon a table at which nothing has happened for too long.

    At a rated table those who must decide resign instead, so stalling avoids no loss.
    """
    table = draft.table
    stalling = [seat for seat in table.deciding_seats if table.must_decide(seat)]
    if not table.setup.rated or table.turn.window or not stalling:
        abandon(draft, AbandonReason.IDLE)
        return
    draft.emit(*map(log.PlayerResigned, stalling))
    _forfeit_together(draft, stalling)


def _count_absences(draft: Draft, seats: list[int]) -> list[int]:
    """Count bots' moves against the players of these seats, and return the seats that it costs.

    Players who miss the same turn are away, or forfeit, from the same version, and so rank alike.
    """
    taken_over = [s for s in seats if draft.table.seats[s].bot is None and _time_out(draft, s)]
    lost = [seat for seat in seats if _count_stand_in_move(draft, seat)]
    for seat in (*taken_over, *lost):
        _mark_away(draft, seat)
    _give_up(draft, lost)
    return lost


def _time_out(draft: Draft, seat: int) -> bool:
    """Count a missed turn, and tell whether a bot has taken the seat over for it."""
    missed = draft.table.seats[seat].missed_turns + 1
    draft.update_seat(seat, missed_turns=missed)
    draft.emit(log.TurnTimedOut(seat))
    if missed >= MISSED_TURNS_BEFORE_TAKEOVER:
        _hand_to_bot(draft, seat, BotReason.TIMED_OUT)
    return missed >= MISSED_TURNS_BEFORE_TAKEOVER


def _count_stand_in_move(draft: Draft, seat: int) -> bool:
    """Count a bot's move for a player of a rated game, and tell whether it forfeits their seat."""
    sitter = draft.table.seats[seat]
    if not draft.table.setup.rated or not sitter.is_human or sitter.forfeited_at:
        return False
    draft.update_seat(seat, stand_in_moves=sitter.stand_in_moves + 1)
    return sitter.stand_in_moves + 1 >= RATED_STAND_IN_MOVES


def _mark_away(draft: Draft, seat: int) -> None:
    if draft.table.setup.rated and not draft.table.seats[seat].away_since:
        draft.update_seat(seat, away_since=draft.table.version)


def _give_up(draft: Draft, seats: list[int]) -> None:
    for seat in seats:
        draft.update_seat(seat, forfeited_at=draft.table.version)
    for seat in seats:
        if (
            len(draft.table.seats) == 2
            and draft.table.seats[seat].away_since
            and 1 - seat not in seats
        ):
            # The opponent may be away too, but has not used up their time to come back.
            draft.update_seat(1 - seat, away_since=None)


def _forfeit_together(draft: Draft, seats: list[int]) -> None:
    _give_up(draft, seats)
    for seat in seats:
        if draft.table.is_open:
            _forfeit(draft, seat)


def _forfeit(draft: Draft, seat: int) -> None:
    if len(draft.table.seats) <= 2:
        finish_by_forfeit(draft)
    else:
        _hand_to_bot(draft, seat, BotReason.RESIGNED)


def note_departure(draft: Draft, account: Account) -> None:
    """Let the table recognise a player who goes, so that their repeated request succeeds."""
    marks = (*draft.table.departures, draft.table.departure_mark(account))
    draft.update(departures=marks[-_DEPARTURES_KEPT:])


def _hand_to_bot(draft: Draft, seat: int, reason: BotReason) -> None:
    seat_bot(draft, seat, draft.table.setup.fill_with, draft.table.setup.strength, reason)
    _restart_turn(draft, seat)


def _restart_turn(draft: Draft, seat: int) -> None:
    if seat in draft.table.deciding_seats:
        draft.update_seat(seat, changed_hands_at=draft.now)

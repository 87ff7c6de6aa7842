"""What becomes of a seat whose player times out, resigns or leaves."""

from collections.abc import Mapping

from engine.game import Move
from service.model.players.player import Account
from service.model.tables import log
from service.model.tables.seat import RATED_STAND_IN_MOVES, BotReason
from service.model.tables.table import AbandonReason, Status, Table
from service.tables.draft import Draft
from service.tables.play import pausing, time_banks
from service.tables.play.moves import abandon, make_move
from service.tables.results.finishing import finish_by_forfeit, forfeit_as_team
from service.tables.seating import kept_seats
from service.tables.seating.seat_filling import seat_bot

MISSED_TURNS_BEFORE_TAKEOVER = 2
_DEPARTURES_KEPT = 20


def play_by_bots(draft: Draft, moves: Mapping[int, Move]) -> None:
    """Play bots' moves in one turn, for their own seats or for players who are late or away."""
    for seat in moves:
        time_banks.settle(draft, seat)
    # Counted first, so that a move that ends the game counts like any other.
    lost = [] if draft.table.turn.window else _count_absences(draft, list(moves))
    for seat, move in moves.items():
        draft.note_attempt(seat, move.notation, by_bot=True)
        make_move(draft, seat, move, by_bot=True)
    if lost and draft.table.is_open:
        draft.emit(*map(log.SeatForfeited, lost))
        _forfeit_together(draft, lost)


def lose_on_time(draft: Draft, seats: list[int]) -> None:
    """Forfeit the seats of players whose time banks have run out together."""
    for seat in seats:
        time_banks.settle(draft, seat)
        draft.update_seat(seat, is_out_of_time=True)
    draft.emit(*map(log.BankRanOut, seats))
    _forfeit_together(draft, seats)


def reclaim(draft: Draft, seat: int) -> None:
    """Give a seat back to the player from whom a bot took it."""
    time_banks.settle(draft, seat)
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
    # The seat that they give up by leaving. One that is out keeps its place.
    given_up = seat if table.status is Status.PLAYING and seat not in table.seats_out else None
    if table.daily:
        # Its player has no other try, and so keeps the right to see this one.
        if given_up is not None and not table.seats[given_up].forfeited_at:
            resign(draft, given_up)
        return
    is_contest = table.setup.rated or (table.fixture and not table.has_partners)
    if given_up is not None and is_contest and len(table.teams) == 2:
        # Otherwise the opponents would have to sit through a bot's game to get the win.
        resign(draft, given_up)
        return
    note_departure(draft, account)
    draft.emit(log.PlayerLeft(seat))
    if seat is not None and table.status is Status.WAITING:
        draft.update_seat(seat, person=None, since=draft.table.version)
        kept_seats.withdraw_lone_partners(draft)
    elif seat is not None:
        draft.update_seat(seat, has_left=True)
    if given_up is not None and not table.seats[given_up].forfeited_at:
        draft.update_seat(given_up, forfeited_at=draft.table.version)
    if table.is_host(account.id):
        _pass_on_hosting(draft)
    if _is_deserted(draft.table):
        if table.status is Status.PLAYING and any(each.is_human for each in table.seats):
            # Abandoning it would let them escape the loss.
            finish_by_forfeit(draft)
        else:
            abandon(draft, AbandonReason.EVERYONE_LEFT)
    elif given_up is not None:
        _hand_to_bot(draft, given_up, BotReason.LEFT)
        if table.setup.rated:
            _take_partners_along(draft, given_up)


def _pass_on_hosting(draft: Draft) -> None:
    seats = draft.table.seats
    heir = next((index for index, seat in enumerate(seats) if seat.present_id), None)
    draft.update(host=None if heir is None else seats[heir].person)
    if heir is not None:
        draft.emit(log.HostChanged(heir))


def _is_deserted(table: Table) -> bool:
    """Tell whether nobody is left, and nobody who was out has a place that the game must settle."""
    return not any(
        seat.present_id or (seat.has_left and not seat.forfeited_at) for seat in table.seats
    )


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
    lost += [seat for seat in taken_over if seat not in lost and _is_no_show(draft.table, seat)]
    for seat in (*taken_over, *lost):
        _mark_away(draft, seat)
    _give_up(draft, lost)
    return lost


def _is_no_show(table: Table, seat: int) -> bool:
    """Tell whether nobody of the seat's team came to a tournament's game, which forfeits it."""
    team = (table.seats[each] for each in table.team_of(seat))
    return bool(table.fixture) and all(each.never_came for each in team if each.is_human)


def _time_out(draft: Draft, seat: int) -> bool:
    """Count a missed turn, and tell whether a bot has taken the seat over for it."""
    missed = draft.table.seats[seat].missed_turns + 1
    draft.update_seat(seat, missed_turns=missed)
    draft.emit(log.TurnTimedOut(seat))
    if missed >= MISSED_TURNS_BEFORE_TAKEOVER:
        _hand_to_bot(draft, seat, BotReason.TIMED_OUT)
    return missed >= MISSED_TURNS_BEFORE_TAKEOVER


def _count_stand_in_move(draft: Draft, seat: int) -> bool:
    """Count a bot's move for a player, and tell whether it forfeits their rated seat."""
    sitter = draft.table.seats[seat]
    if not sitter.is_human or sitter.forfeited_at:
        return False
    draft.update_seat(seat, stand_in_moves=sitter.stand_in_moves + 1)
    return draft.table.setup.rated and sitter.stand_in_moves + 1 >= RATED_STAND_IN_MOVES


def _mark_away(draft: Draft, seat: int) -> None:
    if draft.table.setup.rated and not draft.table.seats[seat].away_since:
        draft.update_seat(seat, away_since=draft.table.version)


def _give_up(draft: Draft, seats: list[int]) -> None:
    for seat in seats:
        draft.update_seat(seat, forfeited_at=draft.table.version)
    table = draft.table
    if len(table.teams) == 2 and any(table.seats[seat].away_since for seat in seats):
        # An opponent may be away too, but has not used up their time to come back.
        for other in range(len(table.seats)):
            if set(table.team_of(other)).isdisjoint(seats):
                draft.update_seat(other, away_since=None)


def _forfeit_together(draft: Draft, seats: list[int]) -> None:
    _give_up(draft, seats)
    for seat in seats:
        if draft.table.is_open:
            _forfeit(draft, seat)


def _forfeit(draft: Draft, seat: int) -> None:
    """Settle a seat that was given up, with its team, and end the game if that decides it."""
    teams, seats = draft.table.teams, draft.table.seats
    if len(teams) == 2:
        forfeit_as_team(draft, draft.table.team_of(seat))
        finish_by_forfeit(draft)
    elif len(teams) == 1 and all(each.forfeited_at for each in seats if each.is_human):
        finish_by_forfeit(draft)
    else:
        _hand_to_bot(draft, seat, BotReason.RESIGNED)
        _take_partners_along(draft, seat)


def _take_partners_along(draft: Draft, seat: int) -> None:
    """Forfeit the seats of a player's partners too, unless the whole table plays as one."""
    table, team = draft.table, draft.table.team_of(seat)
    if len(team) == len(table.seats):
        return
    forfeit_as_team(draft, team)
    for partner in set(team) - set(table.seats_out):
        if table.seats[partner].is_human and not table.seats[partner].forfeited_at:
            _hand_to_bot(draft, partner, BotReason.RESIGNED)


def note_departure(draft: Draft, account: Account) -> None:
    """Let the table recognise a player who goes, so that their repeated request succeeds."""
    marks = (*draft.table.departures, draft.table.departure_mark(account))
    draft.update(departures=marks[-_DEPARTURES_KEPT:])


def _hand_to_bot(draft: Draft, seat: int, reason: BotReason) -> None:
    seat_bot(draft, seat, draft.table.setup.fill_with, draft.table.setup.strength, reason)
    _restart_turn(draft, seat)
    pausing.resume_if_unattended(draft)


def _restart_turn(draft: Draft, seat: int) -> None:
    if seat in draft.table.deciding_seats:
        draft.update_seat(seat, changed_hands_at=draft.now)

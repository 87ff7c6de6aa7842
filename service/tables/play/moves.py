"""Making a move at a table, and ending its game."""

from typing import Any

import msgspec

from ai.reasons import Reason
from engine.dealer import Dealer, seed_from_text
from engine.errors import IllegalMoveError, MalformedMoveError
from engine.game import Move, MovePlayed, Result, Step
from engine.legal_moves import legal_moves_for
from engine.turns import play_turn, turn_of
from service.model.errors import RuleRefusalError, UserErrorCode
from service.model.tables import log
from service.model.tables.table import AbandonReason, Status, Table
from service.model.tables.turn import Choice
from service.tables.draft import Draft
from service.tables.results.finishing import finish
from service.tables.results.fitting import require_fitting_result

# Each seat's move, and whether a bot made it.
_Chosen = dict[int, tuple[Move, bool]]


def parse_move(table: Table, notation: str) -> Move:
    """Return the move that a player's text names, or refuse the text."""
    try:
        move: Move = table.rules.parse_move(notation)
    except MalformedMoveError as error:
        code = UserErrorCode.INVALID_INPUT
        raise RuleRefusalError(code, table.hosted, table.options, error, "move") from None
    return move


def make_move(draft: Draft, seat: int, move: Move, *, by_bot: bool) -> None:
    """Take the move of a seat that has yet to choose, or refuse it if the rules forbid it.

    The last move of a turn plays the turn, and an earlier one is sealed until then. An answer in a
    window changes nothing that another seat could see.
    """
    table = draft.table
    if table.turn.window:
        _seal(draft, seat, move, by_bot)
        return
    draft.mover = None if by_bot else seat
    if left := table.seats[seat].abort_window:
        draft.update_seat(seat, abort_window=left - 1 if by_bot else 0)
    if not by_bot and (own_moves := table.seats[seat].own_moves) is not None:
        draft.update_seat(seat, own_moves=own_moves + 1)
    if not _choose(draft, seat, move, by_bot):
        draft.emit(log.ChoiceSealed(seat), by_bot=by_bot)


def repeat_move(draft: Draft, seat: int, move: Move, *, by_bot: bool) -> None:
    """Take a move from the record of a game, where a window need not wait for its end."""
    if draft.table.turn.window:
        _choose(draft, seat, move, by_bot)
    else:
        make_move(draft, seat, move, by_bot=by_bot)


def close_window(draft: Draft) -> None:
    """Play a window's answers, with its default for each seat that gave none."""
    table = draft.table
    assert table.turn.window, "only a window is closed"
    default = table.turn.window.default
    # Whether a seat's player answered before a bot took it over must not show.
    _play_turn(
        draft,
        {seat: (default, table.seats[seat].bot is not None) for seat in table.turn.seats}
        | {
            seat: (move, by_bot or table.seats[seat].bot is not None)
            for seat, (move, by_bot) in _sealed(table).items()
        },
    )


def _choose(draft: Draft, seat: int, move: Move, by_bot: bool) -> bool:
    """Seal a move or, if it is the last of its turn, play the turn and return True."""
    table = draft.table
    if len(table.unanswered_seats) > 1:
        _seal(draft, seat, move, by_bot)
        return False
    if table.rules.at_once(table.state):
        _require_legal(table, seat, move)
    _play_turn(draft, _sealed(table) | {seat: (move, by_bot)})
    return True


def _seal(draft: Draft, seat: int, move: Move, by_bot: bool) -> None:
    _require_legal(draft.table, seat, move)
    draft.table.hosted.api.require_showable([move])
    draft.update(choices=(*draft.table.choices, Choice(seat, move.notation, by_bot)))


def _sealed(table: Table) -> _Chosen:
    parse = table.rules.parse_move
    return {each.seat: (parse(each.notation), each.by_bot) for each in table.choices}


def _require_legal(table: Table, seat: int, move: Move) -> None:
    try:
        legal_moves_for(table.rules, table.state, seat).require(move)
    except IllegalMoveError as error:
        raise _illegal(table, error) from None


def _illegal(table: Table, error: IllegalMoveError) -> RuleRefusalError:
    return RuleRefusalError(UserErrorCode.ILLEGAL_MOVE, table.hosted, table.options, error, "move")


def _play_turn(draft: Draft, chosen: _Chosen) -> None:
    """Play every seat's move. Each has a number of its own, and the last has the effects."""
    table = draft.table
    seats = table.turn.seats
    dealer = Dealer(seed_from_text(table.seed), table.dealer_counter)
    try:
        step = play_turn(table.rules, table.state, [chosen[seat][0] for seat in seats], dealer)
    except IllegalMoveError as error:
        if table.rules.at_once(table.state):
            # All were legal, and the refusal might tell of another seat's choice.
            raise
        raise _illegal(table, error) from None
    for place, seat in enumerate(seats):
        move, by_bot = chosen[seat]
        draft.moves.append(log.PlayedMove(seat, move.notation, by_bot, place))
    if earlier := seats[:-1]:
        for place, seat in enumerate(earlier):
            number = table.move_count + 1 + place
            played = step.events[place]
            table.hosted.api.require_showable([played, played.seen_by(None)])
            draft.emit(played, move_number=number, by_bot=chosen[seat][1])
        step = Step(step.state, step.events[len(earlier) :], step.dealer)
    draft.update(move_count=table.move_count + len(seats), choices=())
    take_step(draft, step, by_bot=by_bot)


def take_step(draft: Draft, step: Step[Any], *, by_bot: bool = False) -> None:
    """Store the state and events that the rules gave, and finish the game if it is over."""
    if not draft.table.hosted.is_built_in:
        _try_showing(draft.table, step)
    move_number = draft.table.move_count or None
    draft.update(state=step.state, dealer_counter=step.dealer.counter, turn_started_at=draft.now)
    draft.emit(*step.events, move_number=move_number, by_bot=by_bot)
    if result := draft.table.rules.result(step.state):
        cause = draft.table.hosted.api.ending_cause(step)
        _try_storing(cause, Reason | None)
        draft.update(ending_cause=cause)
        finish(draft, result, move_number)


def _try_showing(table: Table, step: Step[Any]) -> None:
    """Let a plug-in's fault fail this one change, and not every list that holds the table later."""
    rules, api, state = table.rules, table.hosted.api, step.state
    _try_storing(state, rules.state_type)
    _try_storing(rules.result(state), Result | None)
    require_fitting_result(rules, state, len(table.seats))
    for event in step.events:
        if not isinstance(event, MovePlayed):
            _try_storing(event, type(event))
    if window := turn_of(rules, state).window:
        api.require_showable([window.default])
    for viewer in (*range(len(table.seats)), None):
        # A resignation can reveal any position.
        views = [rules.view(state, viewer, reveal=reveal) for reveal in (False, True)]
        api.require_showable([*views, *(event.seen_by(viewer) for event in step.events)])
        for view in views:
            api.state(view)


def _try_storing(value: Any, kind: Any) -> None:
    msgspec.msgpack.decode(msgspec.msgpack.encode(value), type=kind)


def abandon(draft: Draft, reason: AbandonReason) -> None:
    draft.update(status=Status.ABANDONED, abandon_reason=reason, ended_at=draft.now)
    draft.emit(log.TableAbandoned(None, reason))

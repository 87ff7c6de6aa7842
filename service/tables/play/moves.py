"""Making a move at a table, and ending its game."""

import math
from typing import Any

import msgspec

from ai.reasons import Reason
from engine.dealer import Dealer, seed_from_text
from engine.errors import IllegalMoveError, MalformedMoveError
from engine.game import EndReason, Move, MovePlayed, Result, Step, rank
from service.model.errors import RuleRefusalError, UserErrorCode
from service.model.tables import log
from service.model.tables.table import AbandonReason, Outcome, Status, Table
from service.tables.draft import Draft


def parse_move(table: Table, notation: str) -> Move:
    """Return the move that a player's text names, or refuse the text."""
    try:
        move: Move = table.rules.parse_move(notation)
    except MalformedMoveError as error:
        code = UserErrorCode.INVALID_INPUT
        raise RuleRefusalError(code, table.hosted, table.options, error, "move") from None
    return move


def make_move(draft: Draft, seat: int, move: Move, *, by_bot: bool) -> None:
    """Play a move for the seat to act, or refuse it if the rules forbid it."""
    table = draft.table
    dealer = Dealer(seed_from_text(table.seed), table.dealer_counter)
    try:
        step = table.rules.apply(table.state, move, dealer)
    except IllegalMoveError as error:
        code = UserErrorCode.ILLEGAL_MOVE
        raise RuleRefusalError(code, table.hosted, table.options, error, "move") from None
    draft.update(move_count=table.move_count + 1)
    if window := table.seats[seat].abort_window:
        draft.update_seat(seat, abort_window=window - 1 if by_bot else 0)
    draft.moves.append(log.PlayedMove(seat, move.notation, by_bot))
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
    for event in step.events:
        if not isinstance(event, MovePlayed):
            _try_storing(event, type(event))
    rules.to_act(state)
    api.require_showable(rules.legal_moves(state))
    for viewer in (*range(len(table.seats)), None):
        # A resignation can reveal any position.
        views = [rules.view(state, viewer, reveal=reveal) for reveal in (False, True)]
        api.require_showable([*views, *(event.seen_by(viewer) for event in step.events)])
        for view in views:
            api.state(view)


def _try_storing(value: Any, kind: Any) -> None:
    msgspec.msgpack.decode(msgspec.msgpack.encode(value), type=kind)


def finish(draft: Draft, result: Result, move_number: int | None = None) -> None:
    """End the game and rank its seats.

    Whoever resigned or left ranks below all who stayed, the earliest lowest.
    """
    _settle_absences(draft)
    seats = draft.table.seats
    ranks = rank(
        [
            (False, seat.forfeited_at, 0)
            if seat.forfeited_at
            else (True, index in result.winners, result.scores[index])
            for index, seat in enumerate(seats)
        ]
    )
    is_won = bool(result.winners) or result.reason is EndReason.RESIGNATION
    winners = tuple(
        index
        for index, seat in enumerate(seats)
        if is_won and ranks[index] == 1 and not seat.forfeited_at
    )
    outcome = Outcome(winners, result.reason, result.scores, ranks)
    draft.update(status=Status.FINISHED, outcome=outcome, ended_at=draft.now)
    draft.emit(log.GameEnded(None), move_number=move_number)


def _settle_absences(draft: Draft) -> None:
    """Count each seat whose player never came back as given up when a bot took it.

    Among themselves, those who forfeited take the earliest of these dates, and so the lowest ranks.
    """
    absences = [
        (seat.forfeited_at or math.inf, seat.away_since, index)
        for index, seat in enumerate(draft.table.seats)
        if seat.away_since
    ]
    dates = sorted(away_since for _, away_since, _ in absences)
    for (*_, index), date in zip(sorted(absences), dates, strict=True):
        draft.update_seat(index, forfeited_at=date)


def finish_by_forfeit(draft: Draft) -> None:
    """End a game that was not played out, with the scores as they stand."""
    table = draft.table
    result = Result((), EndReason.RESIGNATION, table.rules.scores(table.state))
    _try_storing(result, Result)
    finish(draft, result)


def abandon(draft: Draft, reason: AbandonReason) -> None:
    draft.update(status=Status.ABANDONED, abandon_reason=reason, ended_at=draft.now)
    draft.emit(log.TableAbandoned(None, reason))

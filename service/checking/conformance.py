"""What every game must do for the service to referee, store and replay it."""

import random
from copy import deepcopy
from typing import Any

import msgspec

from engine.dealer import Dealer
from engine.errors import GameOverError, InvalidSetupError, MalformedMoveError
from engine.game import Move, MovePlayed, Result
from engine.turns import play_turn
from service.checking.runs import Run, refused_with, require
from service.games.derived.fitting import require_showable
from service.games.derived.types import fields_of

# Trying many moves is slow, so it is done in about this many positions of a game.
_POSITIONS_TO_EXHAUST = 12


def chance_comes_from_the_dealer(run: Run) -> None:
    """All chance comes from the dealer, so a seed and moves always give the same game."""
    untouched = random.getstate()
    again = run.start()
    for step in run.positions():
        if run.at:
            again = play_turn(run.game, again.state, run.turns[run.at - 1], again.dealer)
        require(random.getstate() == untouched, "It uses Python's `random` module.")
        require(again == step, "Playing it again gave another state, other events or dealer.")


def values_are_immutable(run: Run) -> None:
    """States, views, moves and events are frozen, and hold tuples rather than lists."""
    for step in run.positions(3):
        values = step, run.game.view(step.state, 0), *run.all_choices(step)
        require(hash(values) == hash(deepcopy(values)), "A copy of a value does not equal it.")


def only_listed_moves_apply(run: Run) -> None:
    """The rules offer exactly the moves that they accept, each once."""
    played = run.moves
    for step in run.positions(_POSITIONS_TO_EXHAUST, running=True):
        for place, seat in enumerate(run.turn_at(step).seats):
            legal, listed = run.legal(step, seat), run.choices(step, seat)
            notations = {move.notation for move in listed}
            require(len(notations) == len(listed), "A notation is there twice.")
            for move in dict.fromkeys((*listed, *played)):
                is_accepted = run.refusal_of(step, seat, move) is None
                fault = "accepted but not listed" if is_accepted else "listed but refused"
                require(is_accepted == (move in legal), f"{move.notation} is {fault}.")
            # Whatever the others choose, a legal move can be played with theirs.
            turn = run.turns[run.at]
            for move in listed if run.game.at_once(step.state) else ():
                moves = (*turn[:place], move, *turn[place + 1 :])
                play_turn(run.game, step.state, moves, step.dealer)


def notation_reads_back(run: Run) -> None:
    """`parse_move` reads a move's notation back, whatever its letter case and spaces."""
    for move in dict.fromkeys(run.moves):
        for text in (move.notation, f" {' '.join(move.notation.upper())}\t"):
            require(run.game.parse_move(text) == move, f"{text!r} gave another move.")


def concealed_moves_hold_no_more(run: Run) -> None:
    """A concealed move has a notation, and its fields tell no more than that does."""
    by_notation: dict[str, Move] = {}
    for step in run.positions(100, running=True):
        for move in run.all_choices(step):
            seen = move.concealed()
            require(seen.notation, f"{move.notation} has no notation once concealed.")
            other = by_notation.setdefault(seen.notation, seen)
            require(seen == other, f"{seen!r} and {other!r} are both {seen.notation}.")


def other_text_is_malformed(run: Run) -> None:
    """`parse_move` raises MalformedMoveError for text that is no move."""
    for text in ("", "{0}", "\x00", "南瓜", "9" * 5000):
        with refused_with(MalformedMoveError, f"It accepted {text[:10]!r}."):
            run.game.parse_move(text)


def seats_decide_until_the_end(run: Run) -> None:
    """Some seat must decide until the game ends with a result, and then no move is accepted."""
    game = run.game
    for step in run.positions(running=True):
        require(game.result(step.state) is None, "It has a result, and still has legal moves.")
    run.at, last = len(run.moves), run.steps[-1]
    result = game.result(last.state)
    require(result, "It has no result, but neither `to_act` nor `at_once` names a seat.")
    assert result
    require(result.scores == game.scores(last.state), "The result's scores differ from `scores`.")
    with refused_with(GameOverError, "A move after the end did not raise GameOverError."):
        game.apply(last.state, run.moves[-1], last.dealer)


def events_are_declared(run: Run) -> None:
    """A move's first event is MovePlayed, and the others are of the game's `event_types`."""
    game = run.game
    kinds = [MovePlayed.kind, *(each.kind for each in game.event_types)]
    require(len(set(kinds)) == len(kinds), "Two types of event have the same `kind`.")
    require(not any(kind.startswith("table.") for kind in kinds), "A `kind` begins with `table.`.")
    for step in run.positions():
        moves = run.turns[run.at - 1] if run.at else ()
        seats = run.turn_at(run.steps[run.at - 1]).seats if run.at else ()
        played, effects = step.events[: len(moves)], step.events[len(moves) :]
        require(played == tuple(map(MovePlayed, seats, moves)), "MovePlayed did not come first.")
        for move in moves:
            is_declared = type(move) in getattr(game, "move_types", [type(move)])
            require(is_declared, f"{type(move).__name__} is not in `move_types`.")
        for event in effects:
            require(type(event) in game.event_types, f"{type(event).__name__} is not declared.")


def values_match_their_annotations(run: Run) -> None:
    """Options, states, views, events and scores match their annotations, and so can be stored."""
    game = run.game
    _require_reloads(run.options)
    for step in run.positions(100):
        require(type(step.state) is game.state_type, "The state is not of `state_type`.")
        _require_reloads(step.state)
        _require_reloads(game.scores(step.state), tuple[int, ...])
        _require_reloads(game.result(step.state), Result | None)
        effects = [event for event in step.events if not isinstance(event, MovePlayed)]
        for event in effects:
            _require_reloads(event)
        for viewer in (0, None):
            _require_reloads(game.view(step.state, viewer))
            for event in effects:
                _require_reloads(event.seen_by(viewer))


def values_can_be_shown(run: Run) -> None:
    """Views, moves and events match their annotations, also when concealed or revealed."""
    game = run.game
    # Without these its API is written by hand, and may show anything.
    if hasattr(game, "view_type") and hasattr(game, "move_types"):
        for step in run.positions(100):
            require_showable(game, run.all_choices(step))
            for viewer in run.viewers:
                views = [game.view(step.state, viewer, reveal=reveal) for reveal in (False, True)]
                require_showable(game, [*views, *(event.seen_by(viewer) for event in step.events)])


def seat_counts_are_checked(run: Run) -> None:
    """`start` calls `check_setup`, which refuses too few or too many seats."""
    for seats in (run.game.min_seats - 1, run.game.max_seats + 1):
        with refused_with(InvalidSetupError, f"It started with {seats} seats."):
            run.game.start(seats, run.options, Dealer(bytes(32)))


def _require_reloads(value: Any, kind: Any = None) -> None:
    again = msgspec.msgpack.decode(msgspec.msgpack.encode(value), type=kind or type(value))
    require(_exactly(again) == _exactly(value), f"{value!r} came back as {again!r}.")


def _exactly(value: Any) -> Any:
    """Return a value with its types, since a plain tuple equals a named one and 1 an IntEnum."""
    if names := fields_of(type(value)):
        return type(value), tuple(_exactly(getattr(value, name)) for name in names)
    if isinstance(value, tuple | frozenset):
        return type(value), (tuple if isinstance(value, tuple) else frozenset)(map(_exactly, value))
    # A whole number may stand for a float.
    return value if type(value) in (int, float) else (type(value), value)


RULES = (
    chance_comes_from_the_dealer,
    values_are_immutable,
    seats_decide_until_the_end,
    only_listed_moves_apply,
    notation_reads_back,
    concealed_moves_hold_no_more,
    other_text_is_malformed,
    events_are_declared,
    values_match_their_annotations,
    values_can_be_shown,
    seat_counts_are_checked,
)

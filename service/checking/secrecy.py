"""The secrecy property: a state and its twin, dealt by `resample`, look the same to the seat."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from engine.dealer import Dealer, seed_from_text
from engine.game import Event, Knowledge, Move, Step, Turn
from engine.turns import play_turn
from service.checking.runs import Run, require
from service.games.derived.types import fields_of

_POSITIONS = 40
_TWINS_EACH = 2
_TWINS_PLAYED_ON = 12
_OPENINGS = 100
_OTHER_MOVES_TRIED = 10
_ADVICE = "Ask every seat that might hold the card, in a Window."


def views_hide_secrets(run: Run) -> None:
    """A view shows nothing that `resample` deals anew, and a spectator sees no more than a seat."""
    game = run.game
    for seat, step, twin in _twins(run):
        for viewer in (seat, None):
            differing = _differences(game.view(step.state, viewer), game.view(twin.state, viewer))
            require(
                not differing,
                f"{_name(viewer)} sees {differing} change when what seat {seat} has not seen is "
                "dealt anew. Either the view leaks it, or `resample` fails to keep it.",
            )


def turns_hide_secrets(run: Run) -> None:
    """Who is asked, for how long, and who is out depend on no secret, since everyone sees them."""
    for _, step, twin in _twins(run):
        ours, theirs = run.turn_at(step), run.turn_at(twin)
        require(ours == theirs, f"It is {ours} or {theirs}, by a secret. {_ADVICE}")
        is_same = run.game.seats_out(step.state) == run.game.seats_out(twin.state)
        require(is_same, "Which seats are out depends on a secret.")
    # A view may itself say who is asked, and then `resample` keeps it. So play on from the twins.
    exposed: dict[tuple[type, ...], tuple[int, list[Turn]]] = {}
    shown: set[tuple[type, ...]] = set()
    for views_by_turn in _turns_that_follow(run):
        kind = tuple(map(type, run.turns[run.at]))
        if any(len(set(views)) > 1 for views in views_by_turn.values()):
            # Such a move shows more than who comes next, as when it turns a card up.
            shown.add(kind)
        elif sum(map(len, views_by_turn.values())) >= 2 * len(views_by_turn) + 2:
            exposed.setdefault(kind, (run.at + 1, list(views_by_turn)))
    for kind in (kind for kind in exposed if kind not in shown):
        run.at, (ours, theirs, *_) = exposed[kind]
        require(
            False,
            f"After the last move it is {ours} or {theirs}, by a secret that no event tells. "
            f"{_ADVICE} If the rules do make the secret known, add an event that says so.",
        )


def nobody_is_skipped_by_a_secret(run: Run) -> None:
    """A seat is not asked only when it can react, since being asked would show that it can."""
    for step in run.positions(_POSITIONS, running=True):
        movers = set(run.turn_at(step).seats)
        outcomes = {_in_public(run, after): after for after in _outcomes_of(run, step)}
        for (seen, asked), after in outcomes.items():
            told = _told(after)
            # Those that tell all that this one does, so that nothing explains why it stops short.
            further = {key for key, other in outcomes.items() if _told(other)[: len(told)] == told}
            further.remove((seen, asked))
            if not further or set(asked.seats) <= movers:
                continue
            for moves in _answers_at(run, after):
                if (
                    _in_public(run, play_turn(run.game, after.state, moves, after.dealer))
                    in further
                ):
                    run.at += 1
                    require(
                        False,
                        f"After the last move it is {asked}, but with other secrets the game goes "
                        f"on as if the answer were {moves[0].notation}. {_ADVICE}",
                    )


def choices_hide_secrets(run: Run) -> None:
    """A seat's legal moves, and the reasons for refusing others, depend on no secret."""
    tried = run.moves[:: 1 + len(run.moves) // _OTHER_MOVES_TRIED]
    for seat, step, twin in _twins(run):
        if seat in run.turn_at(step).seats:
            changed = set(run.choices(step, seat)) ^ set(run.choices(twin, seat))
            notations = ", ".join(sorted(move.notation for move in changed))
            require(not changed, f"Whether seat {seat} may play {notations} depends on a secret.")
            is_same = run.choices(step, seat) == run.choices(twin, seat)
            require(is_same, f"The order of seat {seat}'s moves depends on a secret.")
            for move in tried:
                ours, theirs = (run.refusal_of(each, seat, move) for each in (step, twin))
                is_same = (repr(ours), ours and vars(ours)) == (
                    repr(theirs),
                    theirs and vars(theirs),
                )
                require(is_same, f"The refusal of {move.notation} depends on a secret.")


def events_hide_secrets(run: Run) -> None:
    """Events show a viewer no more than their view does, unless they set `is_a_glimpse`."""
    openings: dict[Any, Step[Any]] = {}
    for number in range(_OPENINGS):
        step = run.start(f"{run.seed}/{number}")
        for viewer in run.viewers:
            other = openings.setdefault((viewer, run.game.view(step.state, viewer)), step)
            _require_same_events(run, viewer, step, other)
    for seat, _, twin in _twins(run):
        if (after := run.played_on(twin)) is None:
            continue
        run.at += 1
        for viewer in (seat, None):
            _require_same_events(run, viewer, run.steps[run.at], after)
        run.at -= 1


def _turns_that_follow(run: Run) -> Iterator[dict[Turn, list[Any]]]:
    """Yield the spectator's views by the next turn, wherever the same events lead to several."""
    for step in run.positions(_POSITIONS, running=True):
        outcomes: dict[Any, dict[Turn, list[Any]]] = defaultdict(lambda: defaultdict(list))
        for after in _outcomes_of(run, step):
            if (turn := run.turn_at(after)).seats:
                outcomes[_told(after)][turn].append(run.game.view(after.state, None))
        yield from (views for views in outcomes.values() if len(views) > 1)


def _outcomes_of(run: Run, step: Step[Any]) -> Iterator[Step[Any]]:
    """Yield what the turn that was played at a step leads to from its twins."""
    for _, twin in _twins_of(run, step, 1 + _TWINS_PLAYED_ON // run.seats):
        # The same dealer, since chance is nobody's secret.
        if after := run.played_on(replace(twin, dealer=step.dealer)):
            yield after


def _answers_at(run: Run, step: Step[Any]) -> list[tuple[Move, ...]]:
    """Return ways to play a step's turn, among which declining is likely to be."""
    turn = run.turn_at(step)
    if turn.window:
        return [(turn.window.default,) * len(turn.seats)]
    ways = list(zip(*(run.choices(step, seat) for seat in turn.seats), strict=False))
    return ways[:_OTHER_MOVES_TRIED] + ways[_OTHER_MOVES_TRIED:][-1:]


def _in_public(run: Run, step: Step[Any]) -> tuple[Any, Turn]:
    return run.game.view(step.state, None), run.turn_at(step)


def _told(step: Step[Any]) -> tuple[Event, ...]:
    return tuple(event.seen_by(None) for event in step.events)


def _twins(run: Run) -> Iterator[tuple[int, Step[Any], Step[Any]]]:
    """Yield a seat, a true step, and a step that was dealt from what that seat had seen."""
    for step in run.positions(_POSITIONS, running=True):
        for seat, twin in _twins_of(run, step, _TWINS_EACH):
            yield seat, step, twin


def _twins_of(run: Run, step: Step[Any], each: int) -> Iterator[tuple[int, Step[Any]]]:
    events = [event for earlier in run.steps[: run.at + 1] for event in earlier.events]
    for seat in range(run.seats):
        view, seen = run.game.view(step.state, seat), (e.seen_by(seat) for e in events)
        known = Knowledge(seat, run.seats, run.options, view, tuple(seen))
        for number in range(each):
            dealer = Dealer(seed_from_text(f"twin {number} of {run.seed}/{run.at}/{seat}"))
            yield seat, replace(step, state=run.game.resample(known, dealer), dealer=dealer)


def _require_same_events(run: Run, viewer: int | None, one: Step[Any], other: Step[Any]) -> None:
    if run.game.view(one.state, viewer) != run.game.view(other.state, viewer):
        return
    ours, theirs = _lasting_events(one, viewer), _lasting_events(other, viewer)
    require(len(ours) == len(theirs), "The number of events depends on a secret.")
    for event, twin in zip(ours, theirs, strict=True):
        require(event == twin, f"{_name(viewer)} is told {_differences(event, twin)}.")


def _lasting_events(step: Step[Any], viewer: int | None) -> list[Event]:
    return [event.seen_by(viewer) for event in step.events if not event.is_a_glimpse]


def _differences(one: Any, other: Any) -> str:
    """Name the fields in which two values differ; nothing if they are equal."""
    if one == other:
        return ""
    kind = type(one).__name__
    names = [n for n in fields_of(type(one)) if getattr(one, n) != getattr(other, n, None)]
    return ", ".join(f"{kind}.{name}" for name in names) or kind


def _name(viewer: int | None) -> str:
    return "A spectator" if viewer is None else f"Seat {viewer}"


RULES = (
    views_hide_secrets,
    turns_hide_secrets,
    nobody_is_skipped_by_a_secret,
    choices_hide_secrets,
    events_hide_secrets,
)

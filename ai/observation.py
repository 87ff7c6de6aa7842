"""All that a bot is given: never the state, the dealer or the seed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from engine.dealer import Dealer, seed_from_text
from engine.game import AnyGame, Event, Move
from engine.legal_moves import LegalMoves, SteppedMoves, legal_moves_for
from engine.turns import turn_of

# The most moves that an observation holds of those that the rules offer a step at a time.
MOST_STEPPED_MOVES = 64


@dataclass(frozen=True, slots=True)
class Observation:
    """What one seat knows when it has to decide."""

    game: str
    seat: int
    seats: int
    options: Any
    view: Any
    # From the start of the game, as this seat saw them.
    events: tuple[Event, ...]
    legal_moves: tuple[Move, ...]
    # Set if the rules offer too many moves to list, so that `legal_moves` has only some, by chance.
    is_sample: bool = False


def observe(
    game: AnyGame,
    seats: int,
    options: Any,
    state: Any,
    events: Iterable[Event],
    seat: int | None = None,
) -> Observation:
    """Returns what a seat that must decide knows; by default, the first such seat.

    It raises ValueError if the seat has nothing to decide.
    """
    deciding = turn_of(game, state).seats
    if not deciding:
        raise ValueError("the game is over, so no seat is to act")
    seat = deciding[0] if seat is None else seat
    if seat not in deciding:
        raise ValueError(f"seat {seat} has nothing to decide")
    view, legal = game.view(state, seat), legal_moves_for(game, state, seat)
    is_sample = isinstance(legal, SteppedMoves) and legal.count() > MOST_STEPPED_MOVES
    moves = _sample(legal, f"{seat}/{view!r}") if is_sample else legal.at_most(MOST_STEPPED_MOVES)
    seen = seen_by(seat, events)
    return Observation(game.key, seat, seats, options, view, seen, moves, is_sample)


def with_events(observation: Observation, events: Iterable[Event]) -> Observation:
    """Returns the observation with what its seat saw of these events."""
    return replace(observation, events=seen_by(observation.seat, events))


def seen_by(seat: int, events: Iterable[Event]) -> tuple[Event, ...]:
    """Returns the events without the secrets that are kept from the seat."""
    return tuple(event.seen_by(seat) for event in events)


def _sample(legal: LegalMoves, seed: str) -> tuple[Move, ...]:
    dealers = (Dealer(seed_from_text(f"{draw}/{seed}")) for draw in range(MOST_STEPPED_MOVES))
    return tuple(dict.fromkeys(map(legal.random, dealers)))


def observe_opening(game: AnyGame, seats: int, seed: str = "") -> Observation:
    """The first decision of a made-up game with the usual options."""
    options = game.options_type()
    start = game.start(seats, options, Dealer(seed_from_text(seed)))
    return observe(game, seats, options, start.state, start.events)

"""A large move space: keep any of 65,536 subsets of sixteen fruits, without overloading."""

from dataclasses import dataclass
from typing import NamedTuple

from sobremesa import (
    EndReason,
    GameOverError,
    MalformedMoveError,
    Move,
    MovePlayed,
    Result,
    Step,
    best_seats,
    normalise_notation,
)
from tests.kinds.small_game import SmallGame, changed

PLACES = tuple("abcdefghijklmnop")
MOST_WEIGHT = 40
ROUNDS = 2


class State(NamedTuple):
    # Of the fruit at each place. Only the seat to act sees them.
    weights: tuple[int, ...]
    points: tuple[int, ...]
    turns_taken: int


class View(NamedTuple):
    weights: tuple[int, ...] | None
    points: tuple[int, ...]
    turns_taken: int


@dataclass(frozen=True)
class Keep(Move):
    places: tuple[str, ...]

    @property
    def notation(self):
        return ":".join(("keep", *self.places))


class Harvest(SmallGame):
    key, name = "harvest", "Harvest"
    min_seats, max_seats = 2, 3
    state_type, view_type, move_types = State, View, (Keep,)

    def start(self, seats, options, dealer):
        self.check_setup(seats, options)
        weights, dealer = grow(dealer)
        return Step(State(weights, (0,) * seats, 0), (), dealer)

    def to_act(self, state):
        finished_rounds, seat = divmod(state.turns_taken, len(state.points))
        return seat if finished_rounds < ROUNDS else None

    def next_parts(self, state, seat, chosen):
        if not chosen:
            return {"keep": 2 ** len(PLACES)}
        later = PLACES[PLACES.index(chosen[-1]) + 1 :] if chosen[1:] else PLACES
        return {"": 1} | {place: 2 ** (len(later) - at) for at, place in enumerate(later, 1)}

    def random_legal_move(self, state, seat, dealer):
        bits, _ = dealer.below(2 ** len(PLACES))
        return Keep(tuple(place for bit, place in enumerate(PLACES) if bits >> bit & 1))

    def parse_move(self, notation):
        verb, *places = normalise_notation(notation).split(":")
        if verb != "keep" or not set(places) <= set(PLACES):
            raise MalformedMoveError("keep:a:c:p")
        return Keep(tuple(sorted(set(places))))

    def apply(self, state, move, dealer):
        if (seat := self.to_act(state)) is None:
            raise GameOverError
        weight = sum(state.weights[PLACES.index(place)] for place in move.places)
        points = changed(state.points, seat, state.points[seat] + weight * (weight <= MOST_WEIGHT))
        weights, dealer = grow(dealer)
        after = State(weights, points, state.turns_taken + 1)
        return Step(after, (MovePlayed(seat, move),), dealer)

    def view(self, state, viewer, *, reveal=False):
        is_shown = reveal or (viewer is not None and viewer == self.to_act(state))
        return View(state.weights if is_shown else None, state.points, state.turns_taken)

    def resample(self, known, dealer):
        view = known.view
        return State(view.weights or grow(dealer)[0], view.points, view.turns_taken)

    def result(self, state):
        if self.to_act(state) is not None:
            return None
        return Result(best_seats(state.points), EndReason.BEST_AT_END, state.points)


def grow(dealer):
    digits, dealer = dealer.below(8 ** len(PLACES))
    return tuple(1 + (digits >> 3 * place) % 8 for place in range(len(PLACES))), dealer

"""A small game of bluff: boast of the sum of two hidden dice, or call the last boast."""

from dataclasses import dataclass
from typing import NamedTuple

from sobremesa import EndReason, Move, MovePlayed, Result, Step, best_seats
from tests.kinds.small_game import SmallGame, changed

FACES, LIVES = 4, 3


class State(NamedTuple):
    dice: tuple[int, ...]
    boast: int
    points: tuple[int, ...]
    turn: int


class View(NamedTuple):
    die: int | None
    boast: int
    points: tuple[int, ...]


@dataclass(frozen=True)
class Boast(Move):
    total: int

    @property
    def notation(self):
        return f"boast:{self.total:02}"


@dataclass(frozen=True)
class Call(Move):
    notation = "call"


class Boasts(SmallGame):
    key, name = "boasts", "Boasts"
    min_seats = max_seats = 2
    state_type, view_type, move_types = State, View, (Boast, Call)
    all_moves = (*map(Boast, range(2, 4 * FACES)), Call())

    def start(self, seats, options, dealer):
        dice, dealer = roll(dealer)
        return Step(State(dice, 0, (LIVES, LIVES), 0), (), dealer)

    def to_act(self, state):
        return state.turn if all(state.points) else None

    def legal_moves(self, state):
        *boasts, call = self.all_moves
        return (*(each for each in boasts if each.total > state.boast), *[call] * bool(state.boast))

    def apply(self, state, move, dealer):
        seat, events = state.turn, (MovePlayed(state.turn, move),)
        if isinstance(move, Boast):
            return Step(state._replace(boast=move.total, turn=1 - seat), events, dealer)
        loser = seat if sum(state.dice) >= state.boast else 1 - seat
        dice, dealer = roll(dealer)
        lives = changed(state.points, loser, state.points[loser] - 1)
        return Step(State(dice, 0, lives, loser), events, dealer)

    def view(self, state, viewer, *, reveal=False):
        return View(None if viewer is None else state.dice[viewer], state.boast, state.points)

    def resample(self, known, dealer):
        die, boast, points = known.view
        return State(changed(roll(dealer)[0], known.seat, die), boast, points, known.seat)

    def result(self, state):
        if all(state.points):
            return None
        return Result(best_seats(state.points), EndReason.GOAL_REACHED, state.points)


def roll(dealer):
    first, dealer = dealer.below(FACES)
    second, dealer = dealer.below(FACES)
    return (first + 1, second + 1), dealer

"""Elimination: whoever takes the last straw of a pile is out, and the last seat left wins."""

from dataclasses import dataclass
from typing import NamedTuple

from sobremesa import (
    EndReason,
    Event,
    GameOverError,
    IllegalMoveError,
    Move,
    MovePlayed,
    Result,
    Step,
)
from tests.kinds.small_game import SmallGame


class State(NamedTuple):
    seats: int
    pile: int
    turn_seat: int
    # The earliest first.
    out: tuple[int, ...]


@dataclass(frozen=True)
class Take(Move):
    straws: int

    @property
    def notation(self):
        return f"take:{self.straws}"


@dataclass(frozen=True)
class WentOut(Event):
    kind = "went_out"


class Straws(SmallGame):
    key, name = "straws", "Straws"
    endings = ("last_one_in",)
    min_seats, max_seats = 3, 4
    state_type = view_type = State
    move_types, event_types = (Take,), (WentOut,)
    all_moves = (Take(1), Take(2), Take(3))

    def start(self, seats, options, dealer):
        self.check_setup(seats, options)
        extra, dealer = dealer.below(4)
        return Step(State(seats, 5 + extra, 0, ()), (), dealer)

    def to_act(self, state):
        return state.turn_seat if len(state.out) < state.seats - 1 else None

    def seats_out(self, state):
        return state.out

    def legal_moves(self, state):
        return () if self.to_act(state) is None else self.all_moves[: state.pile]

    def apply(self, state, move, dealer):
        if (seat := self.to_act(state)) is None:
            raise GameOverError
        if move.straws > state.pile:
            raise IllegalMoveError("too_many", "the pile has fewer straws")
        pile, out, events = state.pile - move.straws, state.out, (MovePlayed(seat, move),)
        if not pile:
            extra, dealer = dealer.below(4)
            pile, out, events = 5 + extra, (*out, seat), (*events, WentOut(seat))
        following = ((seat + step) % state.seats for step in range(1, state.seats))
        turn = next(each for each in following if each not in out)
        return Step(State(state.seats, pile, turn, out), events, dealer)

    def view(self, state, viewer, *, reveal=False):
        return state

    def scores(self, state):
        """A seat scores the piles that it has outlasted."""
        out = state.out
        return tuple(out.index(seat) if seat in out else len(out) for seat in range(state.seats))

    def result(self, state):
        if self.to_act(state) is not None:
            return None
        scores = self.scores(state)
        return Result((state.turn_seat,), EndReason.GOAL_REACHED, scores, ending="last_one_in")

"""Reactions: a raid scores unless another seat spends one of its secret shields to block it."""

from dataclasses import dataclass, field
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
    Turn,
    Window,
    best_seats,
)
from tests.kinds.small_game import SmallGame, changed, without

RAIDS = (1, 3)
MOST_SHIELDS = 2


@dataclass(frozen=True)
class Options:
    window_ms: int = field(default=3000, metadata={"min": 10, "max": 60_000})


class State(NamedTuple):
    window_ms: int
    raids: tuple[tuple[int, ...], ...]
    shields: tuple[int, ...]
    points: tuple[int, ...]
    turn: int
    # The raid that may now be blocked.
    raid: int | None


class View(NamedTuple):
    raids: tuple[tuple[int, ...], ...]
    shields: int | None
    points: tuple[int, ...]
    turn_seat: int
    raid: int | None


@dataclass(frozen=True)
class Raid(Move):
    points: int

    @property
    def notation(self):
        return f"raid:{self.points}"


@dataclass(frozen=True)
class Answer(Move):
    """Only the first shield is spent, so the others' answers stay secret."""

    blocks: bool | None

    @property
    def notation(self):
        return {True: "block", False: "pass", None: "answer"}[self.blocks]

    def concealed(self):
        return Answer(None)


@dataclass(frozen=True)
class Blocked(Event):
    kind = "blocked"


PASS, BLOCK = Answer(False), Answer(True)


class Raids(SmallGame):
    key, name = "raids", "Raids"
    min_seats, max_seats = 2, 4
    options_type, state_type, view_type = Options, State, View
    move_types, event_types = (Raid, Answer), (Blocked,)
    all_moves = (*map(Raid, RAIDS), PASS, BLOCK)

    def start(self, seats, options, dealer):
        self.check_setup(seats, options)
        shields, dealer = deal_shields((0,) * seats, dealer)
        state = State(options.window_ms, (RAIDS,) * seats, shields, (0,) * seats, 0, None)
        return Step(state, (), dealer)

    def to_act(self, state):
        return state.turn if state.raids[state.turn] else None

    def legal_moves(self, state):
        return tuple(map(Raid, state.raids[state.turn]))

    def apply(self, state, move, dealer):
        if self.result(state):
            raise GameOverError
        if move not in self.legal_moves(state):
            raise IllegalMoveError("no_such_raid", "you do not have that raid")
        raids = changed(state.raids, state.turn, without(state.raids[state.turn], move.points))
        after = state._replace(raids=raids, raid=move.points)
        return Step(after, (MovePlayed(state.turn, move),), dealer)

    def at_once(self, state):
        if state.raid is None:
            return None
        seats = len(state.raids)
        others = tuple((state.turn + step) % seats for step in range(1, seats))
        return Turn(others, Window(state.window_ms / 1000, default=PASS))

    def legal_moves_at_once(self, state, seat):
        return (PASS, BLOCK) if state.shields[seat] else (PASS,)

    def apply_at_once(self, state, moves, dealer):
        after = state._replace(turn=(state.turn + 1) % len(state.raids), raid=None)
        for seat, move in moves.items():
            if move.blocks:
                shields = changed(state.shields, seat, state.shields[seat] - 1)
                return Step(after._replace(shields=shields), (Blocked(seat),), dealer)
        points = changed(state.points, state.turn, state.points[state.turn] + state.raid)
        return Step(after._replace(points=points), (), dealer)

    def view(self, state, viewer, *, reveal=False):
        shields = None if viewer is None else state.shields[viewer]
        return View(state.raids, shields, state.points, state.turn, state.raid)

    def resample(self, known, dealer):
        view = known.view
        spent = [known.events.count(Blocked(seat)) for seat in range(known.seats)]
        shields = changed(deal_shields(spent, dealer)[0], known.seat, view.shields)
        rest = view.points, view.turn_seat, view.raid
        return State(known.options.window_ms, view.raids, shields, *rest)

    def result(self, state):
        if state.raid or any(state.raids):
            return None
        return Result(best_seats(state.points), EndReason.BEST_AT_END, state.points)


def deal_shields(spent, dealer):
    shields = []
    for count in spent:
        left, dealer = dealer.below(MOST_SHIELDS + 1 - count)
        shields.append(left)
    return tuple(shields), dealer

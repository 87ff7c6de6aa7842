"""Teams: two pairs play three tricks, and the highest card takes each for its pair."""

from dataclasses import dataclass
from typing import NamedTuple

from sobremesa import (
    EndReason,
    GameOverError,
    IllegalMoveError,
    Move,
    MovePlayed,
    Result,
    Step,
    best_seats,
)
from tests.kinds.small_game import SmallGame, changed, without

DECK = tuple(range(1, 13))


class State(NamedTuple):
    hands: tuple[tuple[int, ...], ...]
    trick: tuple[int, ...]
    # Partners have the same.
    points: tuple[int, ...]
    turn: int


class View(NamedTuple):
    hand: tuple[int, ...] | None
    hand_sizes: tuple[int, ...]
    trick: tuple[int, ...]
    points: tuple[int, ...]
    turn_seat: int


@dataclass(frozen=True)
class Play(Move):
    card: int

    @property
    def notation(self):
        return f"play:{self.card}"


class Partners(SmallGame):
    key, name = "partners", "Partners"
    min_seats = max_seats = 4
    state_type, view_type, move_types = State, View, (Play,)
    all_moves = tuple(map(Play, DECK))

    def seat_teams(self, seats, options):
        return (0, 2), (1, 3)

    def start(self, seats, options, dealer):
        self.check_setup(seats, options)
        deck, dealer = dealer.shuffle(DECK)
        return Step(State(deal(deck, (3,) * seats), (), (0,) * seats, 0), (), dealer)

    def to_act(self, state):
        return state.turn if state.hands[state.turn] else None

    def legal_moves(self, state):
        return tuple(map(Play, state.hands[state.turn]))

    def apply(self, state, move, dealer):
        if (seat := self.to_act(state)) is None:
            raise GameOverError
        if move.card not in state.hands[seat]:
            raise IllegalMoveError("not_in_hand", "you do not hold that card")
        hands = changed(state.hands, seat, without(state.hands[seat], move.card))
        trick, points, turn = (*state.trick, move.card), state.points, (seat + 1) % 4
        if len(trick) == 4:
            trick, turn = (), (turn + trick.index(max(trick))) % 4
            points = tuple(won + (each % 2 == turn % 2) for each, won in enumerate(points))
        return Step(State(hands, trick, points, turn), (MovePlayed(seat, move),), dealer)

    def view(self, state, viewer, *, reveal=False):
        hand = None if viewer is None else state.hands[viewer]
        return View(hand, tuple(map(len, state.hands)), state.trick, state.points, state.turn)

    def resample(self, known, dealer):
        view = known.view
        seen = {*view.hand, *(event.move.card for event in known.events)}
        unseen, _ = dealer.shuffle(card for card in DECK if card not in seen)
        hands = deal(unseen, changed(view.hand_sizes, known.seat, 0))
        return State(changed(hands, known.seat, view.hand), view.trick, view.points, view.turn_seat)

    def result(self, state):
        if self.to_act(state) is not None:
            return None
        return Result(best_seats(state.points), EndReason.BEST_AT_END, state.points)


def deal(deck, sizes):
    cards = iter(deck)
    return tuple(tuple(sorted(next(cards) for _ in range(size))) for size in sizes)

"""Simultaneous choices: all bid a card for each prize, and the highest bid takes it unless tied."""

from dataclasses import dataclass
from typing import NamedTuple

from sobremesa import EndReason, Event, Move, Result, Step, Turn, best_seats
from tests.kinds.small_game import SmallGame, changed, without

# With a 10 among them, the order of the numbers is not that of their notation.
CARDS = (1, 2, 3, 5, 10)


class State(NamedTuple):
    hands: tuple[tuple[int, ...], ...]
    # Only the first is face up.
    prizes: tuple[int, ...]
    points: tuple[int, ...]


class View(NamedTuple):
    hands: tuple[tuple[int, ...], ...]
    prize: int | None
    prizes_to_come: tuple[int, ...]
    points: tuple[int, ...]


@dataclass(frozen=True)
class Bid(Move):
    card: int

    @property
    def notation(self):
        return f"bid:{self.card}"


@dataclass(frozen=True)
class PrizeTaken(Event):
    kind = "prize_taken"
    prize: int


class Bids(SmallGame):
    key, name = "bids", "Bids"
    min_seats, max_seats = 2, 4
    state_type, view_type, move_types, event_types = State, View, (Bid,), (PrizeTaken,)
    all_moves = tuple(map(Bid, CARDS))

    def start(self, seats, options, dealer):
        self.check_setup(seats, options)
        prizes, dealer = dealer.shuffle(CARDS)
        return Step(State((CARDS,) * seats, prizes, (0,) * seats), (), dealer)

    def at_once(self, state):
        return Turn(tuple(range(len(state.hands)))) if state.prizes else None

    def legal_moves_at_once(self, state, seat):
        return tuple(map(Bid, state.hands[seat]))

    def apply_at_once(self, state, moves, dealer):
        bids = [move.card for move in moves.values()]
        hands = tuple(map(without, state.hands, bids))
        (prize, *prizes), points, events = state.prizes, state.points, ()
        if len(highest := best_seats(bids)) == 1:
            points = changed(points, highest[0], points[highest[0]] + prize)
            events = (PrizeTaken(highest[0], prize),)
        return Step(State(hands, tuple(prizes), points), events, dealer)

    def view(self, state, viewer, *, reveal=False):
        prize = state.prizes[0] if state.prizes else None
        return View(state.hands, prize, tuple(sorted(state.prizes[1:])), state.points)

    def resample(self, known, dealer):
        view = known.view
        return State(view.hands, (view.prize, *dealer.shuffle(view.prizes_to_come)[0]), view.points)

    def result(self, state):
        if state.prizes:
            return None
        return Result(best_seats(state.points), EndReason.BEST_AT_END, state.points)

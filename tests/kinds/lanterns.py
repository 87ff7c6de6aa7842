"""A shared fate: all build three rows from 1 to 3, and each sees every hand but their own."""

from collections import Counter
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
)
from tests.kinds.small_game import SmallGame, changed

ROWS, HIGHEST, HAND, CLUES, LIVES = 3, 3, 2, 4, 3


class Card(NamedTuple):
    row: int
    number: int


DECK = tuple(Card(row, number) for row in range(ROWS) for number in (1, 1, 2, 2, 3))


class State(NamedTuple):
    hands: tuple[tuple[Card, ...], ...]
    # Whether each card's holder has been told it.
    told: tuple[tuple[bool, ...], ...]
    stock: tuple[Card, ...]
    gone: tuple[Card, ...]
    rows: tuple[int, ...]
    clues: int
    lives: int
    turn_seat: int


class View(NamedTuple):
    hands: tuple[tuple[Card | None, ...], ...]
    told: tuple[tuple[bool, ...], ...]
    stock_count: int
    gone: tuple[Card, ...]
    rows: tuple[int, ...]
    clues: int
    lives: int
    turn_seat: int


@dataclass(frozen=True)
class Play(Move):
    """Add a card to its row, or lose a life if it does not come next there."""

    place: int

    @property
    def notation(self):
        return f"play:{self.place}"


@dataclass(frozen=True)
class Discard(Move):
    """Throw a card away, and regain a clue."""

    place: int

    @property
    def notation(self):
        return f"discard:{self.place}"


@dataclass(frozen=True)
class Tell(Move):
    """Spend a clue to tell another seat one of its cards."""

    to_seat: int
    place: int

    @property
    def notation(self):
        return f"tell:{self.to_seat}:{self.place}"


class Lanterns(SmallGame):
    key, name = "lanterns", "Lanterns"
    min_seats, max_seats = 2, 3
    state_type, view_type, move_types = State, View, (Play, Discard, Tell)
    endings = ("all_lit", "blown_out", "out_of_cards")
    all_moves = (
        *(kind(place) for kind in (Play, Discard) for place in range(HAND)),
        *(Tell(seat, place) for seat in range(max_seats) for place in range(HAND)),
    )

    def seat_teams(self, seats, options):
        return (tuple(range(seats)),)

    def start(self, seats, options, dealer):
        self.check_setup(seats, options)
        deck, dealer = dealer.shuffle(DECK)
        hands = tuple(deck[HAND * seat : HAND * (seat + 1)] for seat in range(seats))
        told, stock = ((False,) * HAND,) * seats, deck[HAND * seats :]
        return Step(State(hands, told, stock, (), (0,) * ROWS, CLUES, LIVES, 0), (), dealer)

    def to_act(self, state):
        return None if ending_of(state) else state.turn_seat

    def legal_moves(self, state):
        if ending_of(state):
            return ()
        own = range(len(state.hands[state.turn_seat]))
        tells = (
            Tell(seat, place)
            for seat, told in enumerate(state.told)
            for place, is_told in enumerate(told)
            if state.clues and seat != state.turn_seat and not is_told
        )
        return (*map(Play, own), *map(Discard, own), *tells)

    def apply(self, state, move, dealer):
        if (seat := self.to_act(state)) is None:
            raise GameOverError
        if move not in self.legal_moves(state):
            raise IllegalMoveError("not_now", "you cannot do that now")
        if isinstance(move, Tell):
            told = changed(state.told[move.to_seat], move.place, True)
            told = changed(state.told, move.to_seat, told)
            state = state._replace(told=told, clues=state.clues - 1)
        else:
            state = use_card(state, seat, move)
        state = state._replace(turn_seat=(seat + 1) % len(state.hands))
        return Step(state, (MovePlayed(seat, move),), dealer)

    def view(self, state, viewer, *, reveal=False):
        hands = tuple(
            tuple(
                card if reveal or is_told or viewer not in (seat, None) else None
                for card, is_told in zip(hand, state.told[seat], strict=True)
            )
            for seat, hand in enumerate(state.hands)
        )
        return View(hands, state.told, len(state.stock), *state[3:])

    def resample(self, known, dealer):
        view = known.view
        seen = Counter((*view.gone, *(card for hand in view.hands for card in hand)))
        unseen = iter(dealer.shuffle((Counter(DECK) - seen).elements())[0])
        hands = tuple(tuple(card or next(unseen) for card in hand) for hand in view.hands)
        return State(hands, view.told, tuple(unseen), *view[3:])

    def scores(self, state):
        return (sum(state.rows) if state.lives else 0,) * len(state.hands)

    def result(self, state):
        if not (ending := ending_of(state)):
            return None
        scores = self.scores(state)
        winners = tuple(range(len(scores))) if ending == "all_lit" else ()
        reason = EndReason.GOAL_REACHED if winners else EndReason.COUNTER_RAN_OUT
        payoffs = tuple(score / (ROWS * HIGHEST) for score in scores)
        return Result(winners, reason, scores, payoffs=payoffs, ending=ending)


def ending_of(state):
    if sum(state.rows) == ROWS * HIGHEST:
        return "all_lit"
    if not state.lives:
        return "blown_out"
    return None if state.hands[state.turn_seat] else "out_of_cards"


def use_card(state, seat, move):
    card, drawn = state.hands[seat][move.place], state.stock[:1]

    def refilled(values, new):
        kept = (*values[seat][: move.place], *values[seat][move.place + 1 :])
        return changed(values, seat, (*kept, *new))

    state = state._replace(
        hands=refilled(state.hands, drawn),
        told=refilled(state.told, [False] * len(drawn)),
        stock=state.stock[1:],
        gone=(*state.gone, card),
    )
    if isinstance(move, Discard):
        return state._replace(clues=min(CLUES, state.clues + 1))
    if state.rows[card.row] + 1 == card.number:
        return state._replace(rows=changed(state.rows, card.row, card.number))
    return state._replace(lives=state.lives - 1)

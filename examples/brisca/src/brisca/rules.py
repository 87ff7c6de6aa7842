"""The rules of Brisca."""

from functools import reduce

from brisca.cards import DECK, DECKS, POINTS, Card, beats, can_replace
from brisca.values import Drew, Exchange, Hands, Options, Play, State, TookFaceUp, TrickWon, View
from sobremesa import (
    Dealer,
    EndReason,
    Event,
    Game,
    GameOverError,
    IllegalMoveError,
    Knowledge,
    MalformedMoveError,
    Move,
    MovePlayed,
    Result,
    Step,
    best_seats,
    normalise_notation,
)

_PLAYS = {card: Play(card) for card in DECK}
_BY_NOTATION = {move.notation: move for move in (Exchange(), *_PLAYS.values())}


class Brisca(Game[Options, State, Move, View]):
    """Win the aces and threes, with any card that you like."""

    key = "brisca"
    name = "Brisca"
    rules_version = 1
    min_seats, max_seats = 2, 4
    options_type = Options
    state_type = State
    view_type = View
    move_types = (Play, Exchange)
    event_types = (Drew, TookFaceUp, TrickWon)

    def start(self, seats: int, options: Options, dealer: Dealer) -> Step[State]:
        self.check_setup(seats, options)
        deck, dealer = dealer.shuffle(DECKS[seats])
        first, dealer = dealer.below(seats)
        hands = tuple(tuple(sorted(deck[3 * seat : 3 * seat + 3])) for seat in range(seats))
        stock, zeros = deck[3 * seats :], (0,) * seats
        state = State(options.exchange, deck[-1].suit, hands, stock, None, zeros, zeros, first)
        return Step(state, tuple(map(Drew, range(seats), hands)), dealer)

    def seat_teams(self, seats: int, options: Options) -> tuple[tuple[int, ...], ...] | None:
        return ((0, 2), (1, 3)) if seats == 4 else None

    def to_act(self, state: State) -> int | None:
        return state.turn if state.hands[state.turn] else None

    def legal_moves(self, state: State) -> tuple[Move, ...]:
        plays = tuple(_PLAYS[card] for card in state.hands[state.turn])
        return (Exchange(), *plays) if _card_to_exchange(state) else plays

    def parse_move(self, notation: str) -> Move:
        if move := _BY_NOTATION.get(normalise_notation(notation)):
            return move
        raise MalformedMoveError("play:cups:ace | exchange")

    def apply(self, state: State, move: Move, dealer: Dealer) -> Step[State]:
        if (seat := self.to_act(state)) is None:
            raise GameOverError
        events: list[Event] = [MovePlayed(seat, move)]
        if isinstance(move, Play):
            if move.card not in state.hands[seat]:
                raise IllegalMoveError("not_in_hand", "you do not hold that card")
            return Step(_play(state, move.card, events), tuple(events), dealer)
        if (given := _card_to_exchange(state)) is None:
            raise IllegalMoveError("no_exchange", "you cannot take the face-up card now")
        stock, taken = (*state.stock[:-1], given), state.stock[-1]
        state = state._replace(hands=_swap(state.hands, seat, given, taken), stock=stock)
        return Step(state, (*events, TookFaceUp(seat, taken)), dealer)

    def view(self, state: State, viewer: int | None, *, reveal: bool = False) -> View:
        hand = None if viewer is None else state.hands[viewer]
        face_up = state.stock[-1] if state.stock else None
        on_table = state.lead, state.answers, state.trumps, face_up, len(state.stock)
        return View(hand, *on_table, state.points, state.tricks, state.turn)

    def resample(self, known: Knowledge, dealer: Dealer) -> State:
        view: View = known.view
        own, seats = view.hand or (), known.seats
        moves = (event.move for event in known.events if isinstance(event, MovePlayed))
        placed = {*own, *(move.card for move in moves if isinstance(move, Play)), view.face_up}
        # A face-up card that a seat took is in its hand until it is played or exchanged.
        taken = {e.card: e.seat for e in known.events if isinstance(e, TookFaceUp)}
        unseen, _ = dealer.shuffle(c for c in DECKS[seats] if c not in placed and c not in taken)
        # Those who have played to this trick hold one card fewer.
        in_trick = len(view.answers) + bool(view.lead)
        short = {(view.turn_seat - back - 1) % seats for back in range(in_trick)}
        hands, rest = [own] * seats, list(unseen)
        for seat in set(range(seats)) - {known.seat}:
            held = [card for card in taken if taken[card] == seat and card not in placed]
            size = len(own) + (known.seat in short) - (seat in short)
            hands[seat] = tuple(sorted(held + [rest.pop() for _ in range(size - len(held))]))
        stock = (*rest, view.face_up) if view.face_up else ()
        public = view.lead, view.points, view.tricks, view.turn_seat, view.answers
        return State(known.options.exchange, view.trumps, tuple(hands), stock, *public)

    def scores(self, state: State) -> tuple[int, ...]:
        return state.points

    def result(self, state: State) -> Result | None:
        if state.hands[state.turn]:
            return None
        return Result(best_seats(state.points), EndReason.BEST_AT_END, state.points)


def _card_to_exchange(state: State) -> Card | None:
    if not (state.exchange and state.stock and state.tricks[state.turn]):
        return None
    return next((c for c in state.hands[state.turn] if can_replace(c, state.stock[-1])), None)


def _play(state: State, card: Card, events: list[Event]) -> State:
    """Return the state after a card is played, and add what follows from it to `events`."""
    seats, stock, turn = len(state.hands), state.stock, (state.turn + 1) % len(state.hands)
    hands = _swap(state.hands, state.turn, card)
    trick = (state.lead, *state.answers, card) if state.lead else (card,)
    if len(trick) < seats:
        return state._replace(hands=hands, lead=trick[0], answers=trick[1:], turn=turn)
    best = reduce(lambda best, each: each if beats(each, best, state.trumps) else best, trick)
    winner = (turn + trick.index(best)) % seats
    gained = sum(POINTS.get(each.rank, 0) for each in trick)
    events.append(TrickWon(winner, gained))
    for drawer in (*range(winner, seats), *range(winner)) if stock else ():
        drawn, stock = stock[0], stock[1:]
        hands = _swap(hands, drawer, None, drawn)
        events.append(Drew(drawer, (drawn,)) if stock else TookFaceUp(drawer, drawn))
    side = {winner, (winner + 2) % 4} if seats == 4 else {winner}
    points = tuple(had + gained * (seat in side) for seat, had in enumerate(state.points))
    tricks = tuple(had + (seat in side) for seat, had in enumerate(state.tricks))
    return State(state.exchange, state.trumps, hands, stock, None, points, tricks, winner)


def _swap(hands: Hands, seat: int, given: Card | None, *taken: Card) -> Hands:
    hand = sorted(card for card in (*hands[seat], *taken) if card != given)
    return (*hands[:seat], tuple(hand), *hands[seat + 1 :])

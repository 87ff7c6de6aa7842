"""The rules of Los Chinos."""

from collections.abc import Mapping
from typing import Any

from chinos.values import Guess, GuessedRight, Hide, Missed, State, View
from sobremesa import (
    Dealer,
    EndReason,
    Game,
    GameOverError,
    IllegalMoveError,
    Knowledge,
    MalformedMoveError,
    Move,
    MovePlayed,
    Result,
    Step,
    Turn,
    normalise_notation,
)

COINS, MOST_SEATS = 3, 6
_HIDES = tuple(map(Hide, range(COINS + 1)))
_GUESSES = tuple(map(Guess, range(COINS * MOST_SEATS + 1)))
_BY_NOTATION = {move.notation: move for move in (*_HIDES, *_GUESSES)}


class Chinos(Game[Any, State, Any, View]):
    """Hide up to three coins and guess the total. The last one left pays."""

    key = "chinos"
    name = "Los Chinos"
    rules_version = 1
    min_seats, max_seats = 2, MOST_SEATS
    state_type = State
    view_type = View
    move_types = (Hide, Guess)
    event_types = (GuessedRight, Missed)
    endings = ("last_pays",)

    def start(self, seats: int, options: Any, dealer: Dealer) -> Step[State]:
        self.check_setup(seats, options)
        first, dealer = dealer.below(seats)
        order, nothing = (*range(first, seats), *range(first)), (None,) * seats
        return Step(State(order, nothing, nothing, nothing), (), dealer)

    def parse_move(self, notation: str) -> Move:
        if move := _BY_NOTATION.get(normalise_notation(notation)):
            return move
        raise MalformedMoveError("hide:2 | guess:5")

    def at_once(self, state: State) -> Turn | None:
        return None if self.result(state) or _are_closed(state) else Turn(state.order)

    def legal_moves_at_once(self, state: State, seat: int) -> tuple[Move, ...]:
        return _HIDES

    def apply_at_once(self, state: State, moves: Mapping[int, Hide], dealer: Dealer) -> Step[State]:
        fists = tuple(moves[s].coins if s in moves else None for s in range(len(state.fists)))
        return Step(state._replace(fists=fists), (), dealer)

    def to_act(self, state: State) -> int | None:
        if self.result(state):
            return None
        return next(seat for seat in state.order if state.guesses[seat] is None)

    def legal_moves(self, state: State) -> tuple[Move, ...]:
        possible = _GUESSES[: COINS * len(state.order) + 1]
        return tuple(guess for guess in possible if guess.total not in state.guesses)

    def apply(self, state: State, move: Guess, dealer: Dealer) -> Step[State]:
        if (seat := self.to_act(state)) is None:
            raise GameOverError
        if move not in self.legal_moves(state):
            raise IllegalMoveError("no_such_guess", "guess a possible total that nobody has said")
        guesses = (*state.guesses[:seat], move.total, *state.guesses[seat + 1 :])
        if seat != state.order[-1]:
            return Step(state._replace(guesses=guesses), (MovePlayed(seat, move),), dealer)
        total, nothing = sum(filter(None, state.fists)), (None,) * len(guesses)
        right = guesses.index(total) if total in guesses else None
        order = tuple(each for each in (*state.order[1:], state.order[0]) if each != right)
        event = Missed(None, total) if right is None else GuessedRight(right, total)
        after = State(order, nothing, nothing, last_fists=state.fists)
        return Step(after, (MovePlayed(seat, move), event), dealer)

    def seats_out(self, state: State) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(state.fists)) if seat not in state.order)

    def view(self, state: State, viewer: int | None, *, reveal: bool = False) -> View:
        coins = None if viewer is None else state.fists[viewer]
        return View(coins, state.order, _are_closed(state), state.guesses, state.last_fists)

    def resample(self, known: Knowledge, dealer: Dealer) -> State:
        view: View = known.view
        fists: list[int | None] = [None] * known.seats
        for seat in view.playing_seats if view.are_fists_closed else ():
            fists[seat], dealer = dealer.below(COINS + 1)
        fists[known.seat] = view.coins
        return State(view.playing_seats, tuple(fists), view.guesses, view.last_fists)

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple(int(seat not in state.order) for seat in range(len(state.fists)))

    def result(self, state: State) -> Result | None:
        if len(state.order) > 1:
            return None
        safe, scores = self.seats_out(state), self.scores(state)
        payoffs = tuple(map(float, scores))
        return Result(safe, EndReason.GOAL_REACHED, scores, payoffs=payoffs, ending="last_pays")


def _are_closed(state: State) -> bool:
    return state.fists[state.order[0]] is not None

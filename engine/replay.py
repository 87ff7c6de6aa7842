"""Plays a game again from its seed and moves."""

from collections.abc import Iterable, Iterator
from typing import Any

from engine.dealer import Dealer
from engine.game import AnyGame, Move, Step
from engine.legal_moves import legal_moves_for
from engine.turns import play_turn, turn_of


class Replay:
    """A game that is given its moves one at a time, each turn's in the order of its seats."""

    def __init__(self, game: AnyGame, seats: int, options: Any, seed: bytes) -> None:
        self._game = game
        self.step: Step[Any] = game.start(seats, options, Dealer(seed))
        # The moves so far of a turn that is not yet whole.
        self.chosen: list[Move] = []

    @property
    def next_seat(self) -> int | None:
        """The seat whose move comes next, or None once the game is over."""
        seats = turn_of(self._game, self.step.state).seats
        return seats[len(self.chosen)] if seats else None

    def play(self, move: Move) -> Step[Any]:
        """Return the step after a move, or raise IllegalMoveError.

        Until the last move of a turn, that is the turn's own state with no events.
        """
        game, state, dealer = self._game, self.step.state, self.step.dealer
        if turn := game.at_once(state):
            legal_moves_for(game, state, turn.seats[len(self.chosen)]).require(move)
            if len(self.chosen) + 1 < len(turn.seats):
                self.chosen.append(move)
                self.step = Step(state, (), dealer)
                return self.step
        self.step = play_turn(game, state, [*self.chosen, move], dealer)
        self.chosen = []
        return self.step


def replay(
    game: AnyGame, seats: int, options: Any, seed: bytes, notations: Iterable[str]
) -> Iterator[Step[Any]]:
    """Plays the moves from the seed's deal, yielding the start and the step after each move.

    It raises RuleError at a move that is malformed or illegal.
    """
    again = Replay(game, seats, options, seed)
    yield again.step
    for notation in notations:
        yield again.play(game.parse_move(notation))

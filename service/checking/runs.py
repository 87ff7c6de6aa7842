"""One seeded game of random moves, and the report of a rule that it breaks."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from engine.dealer import Dealer, seed_from_text
from engine.errors import IllegalMoveError
from engine.game import AnyGame, Move, Step, Turn
from engine.legal_moves import LegalMoves, legal_moves_for
from engine.turns import play_turn, turn_of
from service.games.derived.fitting import MisfitError

# Far more than a tabletop game takes, so that one that never ends fails instead of hanging.
MOST_MOVES = 5000
# Of moves that are offered in steps, the checks look at so many of the first, and as many others.
_SAMPLE = 20


class BrokenRuleError(AssertionError):
    """A game breaks a rule. The message names it, with a seed and moves that show it."""


class _ViolationError(Exception):
    pass


def require(condition: object, complaint: str) -> None:
    """Fail the check that is running, unless the condition holds."""
    if not condition:
        raise _ViolationError(complaint)


@dataclass
class Run:
    """A game from its start: `steps[n]` is the position after `turns[:n]`."""

    game: AnyGame
    seats: int
    options: Any
    seed: str
    steps: list[Step[Any]] = field(default_factory=list)
    # Each holds a move for every seat of its turn.
    turns: list[tuple[Move, ...]] = field(default_factory=list)
    # How many turns lead to the position that a check is looking at.
    at: int = 0

    @property
    def moves(self) -> list[Move]:
        return [move for turn in self.turns for move in turn]

    @property
    def viewers(self) -> list[int | None]:
        return [*range(self.seats), None]

    def start(self, seed: str | None = None) -> Step[Any]:
        dealer = Dealer(seed_from_text(seed or self.seed))
        return self.game.start(self.seats, self.options, dealer)

    def positions(self, most: int = MOST_MOVES, *, running: bool = False) -> Iterator[Step[Any]]:
        """Yield about so many steps, evenly spread, and keep `at` on the one last given."""
        count = len(self.steps) - running
        # The last is always among them, since only it can have a result.
        for self.at in sorted({*range(0, count, 1 + count // most), *range(count)[-1:]}):
            yield self.steps[self.at]

    def turn_at(self, step: Step[Any]) -> Turn:
        return turn_of(self.game, step.state)

    def legal(self, step: Step[Any], seat: int) -> LegalMoves:
        return legal_moves_for(self.game, step.state, seat)

    def choices(self, step: Step[Any], seat: int) -> tuple[Move, ...]:
        """Return a deciding seat's legal moves, or a sample if they are offered in steps."""
        legal = self.legal(step, seat)
        first, count = legal.at_most(_SAMPLE), legal.count()
        places = (len(first) + (count - len(first) - 1) * n // _SAMPLE for n in range(_SAMPLE + 1))
        later = dict.fromkeys(places) if count > len(first) else ()
        return (*first, *(move for place in later for move in legal.page(place, place + 1)))

    def all_choices(self, step: Step[Any]) -> list[Move]:
        return [move for seat in self.turn_at(step).seats for move in self.choices(step, seat)]

    def refusal_of(self, step: Step[Any], seat: int, move: Move) -> IllegalMoveError | None:
        """Return why a deciding seat's move is illegal at a step, or None if it is legal."""
        try:
            if self.game.at_once(step.state):
                self.legal(step, seat).require(move)
            else:
                self.game.apply(step.state, move, step.dealer)
        except IllegalMoveError as refusal:
            return refusal
        return None

    def played_on(self, twin: Step[Any]) -> Step[Any] | None:
        """Return what the turn at `at` leads to from another step, if its moves are legal there."""
        moves = self.turns[self.at]
        by_seat = zip(self.turn_at(twin).seats, moves, strict=True)
        if any(self.refusal_of(twin, seat, move) for seat, move in by_seat):
            return None
        return play_turn(self.game, twin.state, moves, twin.dealer)

    def check(self, rule: "Rule") -> None:
        """Hold this game to a rule, whose docstring states it."""
        self.at = 0
        try:
            rule(self)
        except Exception as error:
            stated = (rule.__doc__ or "").partition("\n")[0]
            played = (move.notation for turn in self.turns[: self.at] for move in turn)
            moves = " ".join(played) or "none"
            raise BrokenRuleError(
                f"{self.game.key} breaks this rule: {stated}\n  {_describe(error)}\n"
                f"  Seats: {self.seats}\n  Seed: {self.seed}\n  Moves: {moves}"
            ) from error


Rule = Callable[[Run], None]


def play_at_random(run: Run) -> None:
    """Every legal move can be played, and the game comes to an end."""
    run.steps.append(step := run.start())
    while seats := run.turn_at(step).seats:
        require(run.at < MOST_MOVES, f"It was still going after {MOST_MOVES} moves.")
        require(set(seats) <= set(range(run.seats)), f"Those who must decide are {seats}.")
        run.turns.append(moves := tuple(_random_move(run, step, seat) for seat in seats))
        run.at += 1
        run.steps.append(step := play_turn(run.game, step.state, moves, step.dealer))


def _random_move(run: Run, step: Step[Any], seat: int) -> Move:
    legal = run.legal(step, seat)
    require(legal.count(), f"Seat {seat} must decide, but has no legal move.")
    move = legal.random(Dealer(seed_from_text(f"move of {run.seed}/{run.at}/{seat}")))
    require(move in legal, f"{move.notation} was drawn at random, but is not offered.")
    return move


@contextmanager
def refused_with(expected: type[Exception], complaint: str) -> Iterator[None]:
    """Fail the check unless the block raises that error."""
    try:
        yield
    except expected:
        return
    raise _ViolationError(complaint)


def _describe(error: Exception) -> str:
    if isinstance(error, _ViolationError | MisfitError):
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {place.filename}:{place.lineno}: {error}"

"""A seat's review of a finished game, as workers store it while they go."""

from msgspec import Struct

from ai.review.judgement import Judgement


class ReviewedMove(Struct, frozen=True, omit_defaults=True):
    number: int
    notation: str
    by_bot: bool = False
    # A solo game's first move is judged even with no choice, for the chance that the game offers.
    is_forced: bool = False
    # None where the bots could not search the position, or the evidence was too thin.
    judgement: Judgement | None = None


class Review(Struct, frozen=True, omit_defaults=True):
    moves: tuple[ReviewedMove, ...] = ()
    cpu_seconds: float = 0
    is_complete: bool = False

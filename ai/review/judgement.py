"""What the review finds about one decision, and the grade that follows from it."""

from dataclasses import dataclass
from enum import StrEnum

from ai.reasons import Reason

# Exact chances are kept in single precision, so a smaller difference is none.
NO_LOSS = 1e-5


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The least chance of winning that a move must give up to earn each grade.
LEAST_LOSS = {Grade.BLUNDER: 0.12, Grade.MISTAKE: 0.05, Grade.INACCURACY: 0.02}


@dataclass(frozen=True, slots=True)
class Judgement:
    """A move that was played, beside the best one. Its field names are a stored format."""

    # The best move's notation.
    best: str
    reason: Reason | None
    # The payoff to expect after the best move.
    chance: float
    # How much less there is to expect after the move that was played.
    loss: float
    # A loss up to this size could be the search's own error. It is 0 where the chances are exact.
    noise: float
    # How far out `chance` may be, if that is known.
    uncertainty: float | None = None

    @property
    def sure_loss(self) -> float:
        """The loss, or 0 if it lies within the noise."""
        return self.loss if self.loss > self.noise else 0

    @property
    def grade(self) -> Grade:
        if not self.loss:
            return Grade.BEST
        earned = (grade for grade, least in LEAST_LOSS.items() if self.sure_loss >= least)
        return next(earned, Grade.GOOD)

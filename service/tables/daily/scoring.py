"""What a try that was played out scores."""

from math import prod

from ai.review.judgement import LEAST_LOSS, Grade, Judgement
from ai.review.judging import Allowance, can_judge
from ai.review.summary import share_lost
from service.model.catalogue import HostedGame
from service.model.daily import PLAYERS_SEAT, Measure, Score
from service.model.review import Review
from service.model.tables.table import Table

# So that nobody can have the workers judge a game without end.
MOST_DECISIONS_JUDGED = 500
# A move that could not be judged must not beat one that was shown to be good.
_UNGRADED_LOSS = LEAST_LOSS[Grade.INACCURACY]
# Each decision gets what it would get first in a review of twenty. An ordinary review thins out
# its effort over a long game, whose faults would then hide in the noise.
_ALLOWANCE = Allowance(decisions=20, decisions_left=1, seconds_spent=0)


def measure_of(game: HostedGame) -> Measure:
    return Measure.SKILL if can_judge(game.strategy) else Measure.RESULT


def allowance_after(judged: int) -> Allowance | None:
    """Return the effort for a try's next decision, or None if it is to be left ungraded."""
    return _ALLOWANCE if judged < MOST_DECISIONS_JUDGED else None


def score_of_review(review: Review) -> Score:
    """Return the percentage of its chances that a try kept.

    Unlike in a review's accuracy, one move can lose them all. Otherwise a player could throw the
    game at once, and keep half.
    """
    judgements = [move.judgement for move in review.moves if not move.is_forced]
    return Score(
        points=round(100 * prod(map(_share_kept, judgements)), 1),
        loss=round(sum(each.loss if each else _UNGRADED_LOSS for each in judgements), 3),
        decisions=len(judgements),
        ungraded=judgements.count(None),
    )


def score_of_result(table: Table) -> Score:
    assert table.outcome, "only a finished game is scored"
    return Score(round(100 * table.outcome.payoff(PLAYERS_SEAT), 1))


def _share_kept(judgement: Judgement | None) -> float:
    return 1 - (share_lost(judgement) if judgement else _UNGRADED_LOSS)

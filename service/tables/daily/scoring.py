"""What a try that was played out scores."""

from ai.review.judging import Allowance, can_judge
from service.model.catalogue import HostedGame
from service.model.daily import PLAYERS_SEAT, Measure, Score
from service.model.review import Review
from service.model.tables.table import Table

# So that nobody can have the workers judge a game without end.
MOST_DECISIONS_JUDGED = 500
# What a try loses if none of its moves could be judged, so that it cannot beat one that was shown
# to be good. It goes by their share, since a price for each would reward ending the game early.
_UNGRADED_COST = 0.5
# Points are what a try would keep of its chances over so many of its average decisions.
_DECISIONS_SCORED = 10
# Each decision gets what it would get first in a review of twenty. An ordinary review thins out
# its effort over a long game, whose faults would then hide in the noise.
_ALLOWANCE = Allowance(decisions=20, decisions_left=1, seconds_spent=0)


def measure_of(game: HostedGame) -> Measure:
    return Measure.SKILL if can_judge(game.strategy) else Measure.RESULT


def allowance_after(judged: int) -> Allowance | None:
    """Return the effort for a try's next decision, or None if it is to be left ungraded."""
    return _ALLOWANCE if judged < MOST_DECISIONS_JUDGED else None


def score_of_review(review: Review) -> Score:
    """Return a try's score, which goes by how much it gave up of all that was at stake.

    A review's accuracy would not do. It stops falling once a game is lost, and takes at most half
    for one move, so it favours a player who throws the game early.
    """
    judgements = [move.judgement for move in review.moves if not move.is_forced]
    graded, ungraded = list(filter(None, judgements)), judgements.count(None)
    loss, stake = sum(each.loss for each in graded), sum(each.chance for each in graded)
    kept = (1 - loss / stake) ** _DECISIONS_SCORED if stake else 1
    vouched_for = 1 - _UNGRADED_COST * ungraded / max(1, len(judgements))
    return Score(
        points=round(100 * kept * vouched_for, 1),
        loss=round(loss, 3),
        decisions=len(judgements),
        ungraded=ungraded,
    )


def score_of_result(table: Table) -> Score:
    assert table.outcome, "only a finished game is scored"
    return Score(round(100 * table.outcome.payoff(PLAYERS_SEAT), 1))

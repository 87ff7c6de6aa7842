"""What every game's scores and result must be, for the service to rank and show them."""

import warnings

from engine.sides import teams_of
from service.checking.runs import Run, require
from service.tables.results.fitting import UnfitResultError, require_fitting_result


class AdviceWarning(UserWarning):
    """A game is sound, but would serve its players better with a change that this names."""


def results_can_be_ranked(run: Run) -> None:
    """Scores are 32-bit ints, and a result gives each seat a place that fits its winners."""
    for step in run.positions():
        try:
            require_fitting_result(run.game, step.state, run.seats)
        except UnfitResultError as error:
            require(False, str(error))
    result = run.game.result(run.steps[-1].state)
    assert result, "an earlier rule checks that the game ends with a result"
    require(
        result.ending in (None, *run.game.endings),
        f"The game's `endings` do not list {result.ending!r}.",
    )
    winners, teams = set(result.winners), teams_of(run.game, run.seats, run.options)
    for team in map(set, teams):
        require(team <= winners or not team & winners, "Only part of a team is among the winners.")
    if result.ranks:
        first = {seat for seat, place in enumerate(result.ranks) if place == min(result.ranks)}
        require(not winners or first == winners, "`ranks` puts others first than `winners` does.")
    elif winners and not result.scores_agree and not result.payoffs:
        losers = {result.scores[team[0]] for team in teams if team[0] not in winners}
        if len(losers) > 1:
            advice = (
                f"In {run.game.key} a loser can have a higher score than a winner, so all losers "
                "share one rank. To order them, give the Result `ranks`, such as "
                "`rank([-score for score in scores])` if the lowest score is the best."
            )
            warnings.warn(advice, AdviceWarning, stacklevel=1)


RULES = (results_can_be_ranked,)

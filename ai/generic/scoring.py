"""What a game's running scores say about who will win, as a few random games show it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from math import exp
from random import Random
from statistics import fmean
from typing import Any

from cachetools import LRUCache, cached

from ai.generic.guides import Payoffs
from ai.generic.moves import key_of, new_dealer, random_move
from engine.game import AnyGame, Step
from engine.sides import Teams, teams_of
from engine.turns import play_turn, turn_of

_GAMES, _MOST_TURNS = 8, 1200
# A game of fewer rounds than this is quick enough to play to its end.
_MANY_ROUNDS = 5
_ROUNDS_TRIED, _TRIES, _LONGEST_ROUND = 3, 8, 30


@dataclass(frozen=True, slots=True)
class Scoring:
    """How to read the scores at one kind of table."""

    teams: Teams
    # 1 if the highest score wins, -1 if the lowest does, and 0 if neither is so.
    direction: int
    # The lead that a winner usually ends with.
    usual_lead: float
    # Whether the game is a series of deals from which nothing but the scores carries over.
    has_rounds: bool

    def lead(self, scores: Sequence[int], seat: int) -> float:
        """Return how far a seat's team is ahead of its best rival, from -1 to 1."""
        if not self.direction:
            return 0
        totals = self._totals(scores)
        own = totals.pop(next(at for at, team in enumerate(self.teams) if seat in team))
        return (own - max(totals)) / (abs(own - max(totals)) + 2 * self.usual_lead)

    def payoffs(self, scores: Sequence[int]) -> Payoffs:
        """Guess how a game that stands at these scores will end."""
        totals = self._totals(scores)
        odds = [exp(2 * (total - max(totals)) / self.usual_lead) for total in totals]
        payoffs = [0.0] * len(scores)
        for team, each in zip(self.teams, odds, strict=True):
            for seat in team:
                payoffs[seat] = each / max(sum(odds), 2 * (len(odds) == 1))
        return payoffs

    def _totals(self, scores: Sequence[int]) -> list[float]:
        return [self.direction * each for each in _team_scores(scores, self.teams)]


def ends_round(rules: AnyGame, before: Step[Any], after: Step[Any]) -> bool:
    """Tell whether a turn both changed the scores and dealt something anew."""
    has_dealt = after.dealer.counter != before.dealer.counter
    return has_dealt and rules.scores(after.state) != rules.scores(before.state)


@cached(LRUCache(256), key=lambda rules, seats, options: (type(rules), seats, key_of(options)))
def scoring_of(rules: AnyGame, seats: int, options: Any) -> Scoring:
    """Work out a table's scoring, from games that have nothing to do with the one being played."""
    random, teams = Random(0), teams_of(rules, seats, options)
    leads: list[float] = []
    lags: list[float] = []
    rounds: list[list[Step[Any]]] = []
    turns_left = _MOST_TURNS
    while len(teams) > 1 and len(rounds) < _GAMES and turns_left > 0:
        start = rules.start(seats, options, new_dealer(random))
        steps = list(islice(random_steps(rules, start, random), turns_left))
        turns_left -= len(steps)
        rounds.append([step for last, step in pairwise(steps) if ends_round(rules, last, step)])
        if result := rules.result(steps[-1].state):
            scores = list(zip(teams, _team_scores(result.scores, teams), strict=True))
            won = [score for team, score in scores if team[0] in result.winners]
            lost = [score for team, score in scores if team[0] not in result.winners]
            if won and lost:
                leads.append(min(won) - max(lost))
                lags.append(min(lost) - max(won))
    for direction, margins in ((1, leads), (-1, lags)):
        if any(margins) and min(margins) >= 0:
            has_rounds = fmean(map(len, rounds)) >= _MANY_ROUNDS and _forgets_rounds(
                rules, rounds[0][:_ROUNDS_TRIED], random
            )
            return Scoring(teams, direction, fmean(margins), has_rounds)
    return Scoring(teams, 0, 1, has_rounds=False)


def _team_scores(scores: Sequence[int], teams: Teams) -> list[float]:
    return [sum(scores[seat] for seat in team) / len(team) for team in teams]


def random_steps(rules: AnyGame, step: Step[Any], random: Random) -> Iterator[Step[Any]]:
    yield step
    while seats := turn_of(rules, step.state).seats:
        moves = [random_move(rules, step.state, seat, random) for seat in seats]
        step = play_turn(rules, step.state, moves, step.dealer)
        yield step


def _forgets_rounds(rules: AnyGame, starts: list[Step[Any]], random: Random) -> bool:
    """Tell whether different ways of playing a round to the same scores lead to the same state."""
    has_evidence = False
    for start in starts:
        reached: dict[tuple[int, ...], tuple[Any, list[Any]]] = {}
        for _ in range(_TRIES):
            way = []
            for last, step in islice(pairwise(random_steps(rules, start, random)), _LONGEST_ROUND):
                way.append(step.events)
                if ends_round(rules, last, step):
                    state, other = reached.setdefault(rules.scores(step.state), (step.state, way))
                    if state != step.state:
                        return False
                    has_evidence |= other != way
                    break
    return has_evidence

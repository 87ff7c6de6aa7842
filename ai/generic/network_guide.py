"""Lets a game's trained networks steer the generic search, and stand in for its rules of thumb."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import ceil, log
from random import Random

import numpy as np

from ai.generic.guides import DealRater, Guide, Opinion
from ai.generic.moves import has_turns_at_once
from ai.networks.trained import DEALS, DealJudge, Trained, load_trained
from ai.observation import Observation
from ai.strategy import Strategy
from engine.game import AnyGame

# A point of the network's score is worth some payoff however sure the playouts are, and more with
# their variance, as in Bayes's rule, but only up to so many standard errors.
_LEAST_PER_POINT, _PER_VARIANCE, _MOST_ERRORS = 0.005, 22, 1.2
# A network that has mostly sparred knows how to beat plain players, and playouts, which suppose
# none, would talk it out of that. Its points are worth so many times more.
_SPARRED_PART, _SPARRED_WORTH = 1 / 3, 4
# A bot draws its favourite by the network's odds raised to this power, so it cannot be predicted.
# Where seats choose at once, the odds are the whole defence, and stay as they were learnt.
_SHARPNESS, _SHARPNESS_AT_ONCE = 3.0, 1.0
# Simulated seats play more surely than in training, where they had to explore.
_PLAYOUT_SHARPNESS = 1.5
# The weakest bot plays any of this part of the moves, as the network ranks them.
_PLAUSIBLE_PART = 0.7


class NetworkGuide(Guide):
    """Plays every seat by the network, which also judges positions and weighs deals."""

    is_blind = False
    doubt = 0.1
    width = 8

    def __init__(self, trained: Trained, rules: AnyGame, observation: Observation) -> None:
        self._trained, self._rules = trained, rules
        header = trained.weights.header
        self._worth = _SPARRED_WORTH if header.sparring_games > _SPARRED_PART * header.games else 1
        if observation.options == rules.options_type():
            self.bias = 0.06

    def opinion(self, observation: Observation) -> Opinion:
        scores, payoffs = self._trained.opinion(observation)
        odds = np.exp(_PLAYOUT_SHARPNESS * (scores - scores.max()))
        return Opinion((odds / odds.sum()).tolist(), payoffs)

    def priors(self, observation: Observation, bluff: Random | None) -> Sequence[float]:
        return _rate(self._trained, self._rules, bluff, observation)

    def payoff_per_point(self, error: float) -> float:
        for_noise = min(_PER_VARIANCE * error**2, _MOST_ERRORS * error)
        return self._worth * (_LEAST_PER_POINT + for_noise)

    def deal_rater(self, observation: Observation, random: Random) -> DealRater | None:
        if DEALS not in self._trained.weights.networks or observation.seats == 1:
            return None
        judge, seats = DealJudge(self._trained, observation), range(observation.seats)
        view = self._rules.view
        return lambda state: (
            judge.score([view(state, seat) for seat in seats]) + gumbel_noise(random)
        )


def as_trained(strategy: Strategy, seats: int, bluff: Random | None) -> Strategy:
    """Return a strategy whose rules of thumb are its network's, if that knows such a table."""
    assert strategy.weights is not None
    trained = load_trained(strategy.weights)
    if seats not in trained.weights.header.seats:
        return replace(strategy, weights=None)
    return replace(
        strategy,
        heuristic=partial(_rate, trained, strategy.rules, bluff),
        beginner=None,
        instinct=strategy.instinct or partial(_rate_plausible_alike, trained),
        breadths=strategy.breadths or trained.weights.header.breadths,
    )


def _rate(
    trained: Trained, rules: AnyGame | None, bluff: Random | None, observation: Observation
) -> list[float]:
    scores: list[float] = trained.opinion(observation)[0].tolist()
    if bluff is None:
        return scores
    takes_turns = rules is not None and not has_turns_at_once(rules)
    sharpness = _SHARPNESS if takes_turns else _SHARPNESS_AT_ONCE
    return [score + gumbel_noise(bluff) / sharpness for score in scores]


def gumbel_noise(random: Random) -> float:
    """Return Gumbel noise. With it added, each score is the highest as often as its odds say."""
    return -log(random.expovariate(1) or 1)


def _rate_plausible_alike(trained: Trained, observation: Observation) -> list[float]:
    scores = _rate(trained, None, None, observation)
    least = sorted(scores, reverse=True)[ceil(_PLAUSIBLE_PART * len(scores)) - 1]
    return [score >= least for score in scores]

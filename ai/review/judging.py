"""Judges one decision from what its seat knew, within its part of the review's CPU.

One search finds the best move other than the one played. Fresh searches then compare only those
two, on the same deals, so the loss owes nothing to the luck by which the other was found. The
spread between those searches gives the noise. Seeds and numbers of playouts follow from what the
seat saw, so games that look alike are judged alike.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from math import sqrt
from random import Random
from statistics import fmean, stdev

from ai import bots
from ai.findings import Findings
from ai.observation import Observation
from ai.review.judgement import LEAST_LOSS, NO_LOSS, Grade, Judgement
from ai.strategy import Strategy
from engine.game import Move

# The CPU that the review of one seat may take.
REVIEW_SECONDS = 10.0

_MOST_PLAYOUTS = 6000
# A review's work, which takes about half of its CPU. Plain Python is measured in function calls and
# returns, since those, unlike seconds, are the same on every run.
_COMPILED_PLAYOUTS = 120_000
_PLAIN_STEPS = 25_000_000
# One decision in plain Python takes no more than this, however few there are.
_MOST_PLAIN_STEPS = 4_000_000
_MOST_PLAIN_SECONDS = 2.0
_TRIAL_PLAYOUTS = 2

_COMPARISONS = 8
# Half of the playouts find the best move, and each comparison needs one for each of two moves.
_LEAST_PLAYOUTS = 4 * _COMPARISONS
# Student's t for eight comparisons, which chance exceeds one time in 200.
_SURE_ERRORS = 3.5
# An outcome that none of n deals showed may still have a chance of up to 3/n.
_UNSEEN_DEALS = 3
# Both moves' playouts fall short of best play alike, so only this part of their bias is noise.
_PART_OF_BIAS = 0.5


@dataclass(frozen=True, slots=True)
class Allowance:
    """What decides the effort that one decision gets."""

    # How many decisions the review has, and how many are still to judge, this one included.
    decisions: int
    decisions_left: int
    # The CPU that the review has taken so far.
    seconds_spent: float


def can_judge(strategy: Strategy) -> bool:
    """Tell whether the game's bots can estimate chances, which takes a search."""
    return bool(strategy.planner or strategy.rules)


def judge(
    observation: Observation, played: Move, strategy: Strategy, allowance: Allowance
) -> tuple[Judgement | None, float]:
    """Return the judgement of a move, and the seconds of CPU that it took.

    There is none if the evidence is too thin to tell a good move from a blunder.
    """
    began = time.thread_time()
    search = _Search(observation, played, strategy)
    judgement = search.solve() or search.estimate(allowance)
    return judgement, time.thread_time() - began


def _seconds_of(work: Callable[[], object]) -> float:
    began = time.thread_time()
    work()
    return time.thread_time() - began


def _steps_of(work: Callable[[], object]) -> int:
    """Return how many function calls and returns the work makes."""
    steps, profiler = count(), sys.getprofile()
    sys.setprofile(lambda *_: next(steps))
    try:
        work()
    finally:
        sys.setprofile(profiler)
    return next(steps)


class _Search:
    def __init__(self, observation: Observation, played: Move, strategy: Strategy) -> None:
        self._observation = observation
        self._played = played
        self._strategy = strategy
        self._seeds = Random(len(observation.events))

    def solve(self) -> Judgement | None:
        """Return the exact judgement, where the game is small enough to have one."""
        if not self._strategy.planner:
            return None
        from ai.search.loading import planner_of

        solve = planner_of(self._strategy).solve
        if not (solve and (solved := solve(self._observation))):
            return None
        chances = dict(zip(self._observation.legal_moves, map(float, solved), strict=True))
        best = max(chances, key=chances.__getitem__)
        return self._judgement(best, chances[best], chances[self._played], 0, 0)

    def estimate(self, allowance: Allowance) -> Judgement | None:
        playouts, seconds = self._effort(allowance)
        if playouts < _LEAST_PLAYOUTS:
            return None
        played = self._played
        if seconds is None:
            found = self._weigh(None, playouts // 2)
        else:
            found = self._weigh(None, None, seconds / 2)
        other = next((each.move for each in found.ranking if each.move != played), played)
        pair = tuple(dict.fromkeys((other, played)))
        deals = playouts // _LEAST_PLAYOUTS
        trials = [
            {each.move: each for each in self._weigh(pair, deals * len(pair)).ranking}
            for _ in range(_COMPARISONS)
        ]
        for trial in trials:
            if not any(each.uncertainty for each in trial.values()):
                return self._judgement(
                    other, trial[other].win_chance, trial[played].win_chance, 0, 0
                )
        chances, afters = ([trial[move].win_chance for trial in trials] for move in (other, played))
        losses = [a - b for a, b in zip(chances, afters, strict=True)]
        unseen = _UNSEEN_DEALS / (deals * _COMPARISONS)
        error = stdev(losses) / sqrt(_COMPARISONS)
        noise = _SURE_ERRORS * error + unseen + _PART_OF_BIAS * found.bias
        best, ahead = (other, chances) if fmean(losses) >= NO_LOSS else (played, afters)
        is_proven = not any(trial[best].uncertainty for trial in trials)
        is_sure_win = is_proven and best == played and ahead[0] == 1
        if noise >= LEAST_LOSS[Grade.BLUNDER] and abs(fmean(losses)) <= noise and not is_sure_win:
            return None
        uncertainty = (
            0 if is_proven else 2 * stdev(ahead) / sqrt(_COMPARISONS) + unseen + found.bias
        )
        return self._judgement(other, fmean(chances), fmean(afters), noise, min(1, uncertainty))

    def _effort(self, allowance: Allowance) -> tuple[int, float | None]:
        """Return the playouts to make, and the seconds for them if the clock has cut them down."""
        seconds = (REVIEW_SECONDS - allowance.seconds_spent) / allowance.decisions_left
        if self._strategy.planner:
            planned = min(_MOST_PLAYOUTS, _COMPILED_PLAYOUTS // allowance.decisions)
            return max(_LEAST_PLAYOUTS, planned if seconds > 0 else planned // 16), None
        if seconds <= 0:
            return 0, None
        trial = partial(self._weigh, (self._played,), _TRIAL_PLAYOUTS, seed=0)
        # The first run also fills the game's caches.
        timings = [_seconds_of(trial), _seconds_of(trial)]
        steps = min(_MOST_PLAIN_STEPS, _PLAIN_STEPS // allowance.decisions)
        planned = steps * _TRIAL_PLAYOUTS // _steps_of(trial)
        planned = max(_LEAST_PLAYOUTS, min(_MOST_PLAYOUTS, planned))
        seconds = min(seconds - sum(timings), _MOST_PLAIN_SECONDS)
        each = min(timings) / _TRIAL_PLAYOUTS
        # A search plays every move out at least once.
        if (planned + len(self._observation.legal_moves)) * each <= seconds:
            return planned, None
        return min(planned, int(seconds / each)), seconds

    def _weigh(
        self,
        moves: tuple[Move, ...] | None,
        playouts: int | None,
        seconds: float | None = None,
        seed: int | None = None,
    ) -> Findings:
        """Rank these moves, or else all, with the chances of the best two."""
        seen = self._observation
        if moves:
            seen = replace(seen, legal_moves=moves, is_sample=False)
        seed = self._seeds.getrandbits(62) if seed is None else seed
        count = min(2, len(seen.legal_moves))
        return bots.weigh(seen, self._strategy, count, seconds, playouts, seed)

    def _judgement(
        self, best: Move, chance: float, after: float, noise: float, uncertainty: float
    ) -> Judgement:
        if chance - after < NO_LOSS:
            best, chance = self._played, after
        reason = self._strategy.reason_to_prefer(self._observation, best, self._played)
        return Judgement(best.notation, reason, chance, chance - after, noise, uncertainty)

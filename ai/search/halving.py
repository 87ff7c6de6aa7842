"""The root of the search: sequential halving among the moves that the network likes best."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import count
from math import ceil, log2, sqrt

import numpy as np

from ai.budget import Budget
from ai.findings import Advice, Findings, best_first
from ai.observation import Observation
from ai.search.ismcts import build_kernels
from ai.search.jit import Array
from ai.search.loading import planner_for
from ai.search.planner import Planner, Tuning
from ai.search.policy import network_for
from ai.search.workspace import Workspace

# The network's doubts about a move count only so far, so that playouts can always overrule it.
_WORST_SCORE = -8.0
_SURE_DEVIATIONS = 3.0
_NEGLIGIBLE_GAIN = 0.002
# A few deals that happen to agree prove little.
_LEAST_SQUARES = 0.25
# Before so many deals, the tree may not yet have found what is wrong with the first move.
_LEAST_DEALS = 100
# So many moves are compared of those that the network cannot tell apart.
_LOOK_ALIKES = 2


_kernels = cache(build_kernels)


def search(
    observation: Observation,
    budget: Budget,
    seed: int,
    finalists: int | None = None,
    planner: Planner | None = None,
) -> Findings:
    """Ranks the legal moves.

    So many `finalists` are played out to the end of the budget, to estimate their chances. With
    none, the search stops as soon as one move is clearly as good as any. A `planner` may be the
    game's own with other tuning or beliefs.
    """
    planner = planner or planner_for(observation.game)
    if planner.solve and (chances := planner.solve(observation)):
        solved = zip(observation.legal_moves, chances, strict=True)
        return Findings(best_first(Advice(move, chance, 0) for move, chance in solved), bias=0)
    kernels = _kernels(observation.game, planner.model, planner.describe_secrets)
    network, tuning = network_for(planner, observation.seats), planner.tuning
    space = Workspace(planner, observation, seed, infer=True)
    # Counting on mistakes wins games, but it makes the chances that people read too rosy.
    space.search["respects_all"] = finalists is not None
    np.random.default_rng(seed).shuffle(space.candidates)
    kernels.survey(*space.records, network, space.candidates)
    candidates = _best_scored(space.candidates, tuning.width, finalists or 1)
    running = len(candidates)
    last_round = max(2, finalists or 1)
    for rounds_left in range(1 + max(0, ceil(log2(running / last_round))), 0, -1):
        contest = candidates[:running]
        contest["shortfall"] = contest["shortfall_squares"] = dealt = 0
        for deals in budget.batches(rounds_left, cost=running):
            trust = min(1, tuning.trusting_deals / (space.search["deals"] + deals / 2))
            space.search["value_weight"] = tuning.value_weight * sqrt(trust)
            kernels.compare(*space.records, network, space.nodes, space.branches, contest, deals)
            dealt += deals
            if is_settled := finalists is None and _is_settled(contest, dealt, tuning):
                break
        merits = contest["wins"] + tuning.prior_weight * contest["score"]
        always_wins = contest["outright_wins"] == contest["playouts"]
        contest[:] = contest[np.lexsort((-merits, ~always_wins))]
        if is_settled or budget.is_spent():
            break
        running = max(last_round, ceil(running / 2))
    return space.findings(candidates)


def _is_settled(contest: Array, deals: int, tuning: Tuning) -> bool:
    """Whether no other candidate can be better than the first by enough to matter."""
    others = contest[1:]
    if len(others) and deals < _LEAST_DEALS:
        return False
    doubt = _SURE_DEVIATIONS * np.sqrt(others["shortfall_squares"] + _LEAST_SQUARES)
    lead = others["shortfall"] + tuning.prior_weight * (contest["score"][0] - others["score"])
    return bool((lead + _NEGLIGIBLE_GAIN * deals > doubt).all())


def _best_scored(candidates: Array, most: int, least: int) -> Array:
    """The moves that the network likes best, with their scores counted from the first one's.

    Every different move comes before any look-alike, since the network can overlook a good idea.
    """
    candidates = candidates[np.argsort(-candidates["score"], kind="stable")]
    candidates["score"] = np.maximum(candidates["score"] - candidates["score"][0], _WORST_SCORE)
    counters: defaultdict[int, Iterator[int]] = defaultdict(count)
    places = [next(counters[looks]) for looks in candidates["looks"].tolist()]
    width = max(least, min(most, sum(place < _LOOK_ALIKES for place in places)))
    return candidates[np.argsort(places, kind="stable")[:width]]

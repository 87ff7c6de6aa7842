"""The root of the generic search. It is handed only an observation.

Every candidate move is played out from the same deals with the same luck, so that few playouts tell
the moves apart. Candidates join in their guide's order for as long as there is time, and are then
halved in rounds. The guide's favourite stands unless another leads it by more than the noise.
"""

from dataclasses import dataclass, field, replace
from math import ceil, inf, log2, sqrt
from random import Random
from statistics import fmean
from typing import Any

from ai.budget import Budget
from ai.findings import LEAST_DOUBT, Advice, Findings, estimated
from ai.generic.deals import Deals
from ai.generic.guides import guide_for
from ai.generic.lookahead import Lookahead
from ai.generic.moves import moves_to_try, new_dealer
from ai.generic.playouts import Outcome, Playouts
from ai.generic.tree import Proof, Tree
from ai.observation import Observation
from ai.strategy import Strategy
from engine.dealer import Dealer
from engine.game import Move, Step
from engine.sides import teams_of

# A guided candidate joins with so many playouts, and joining takes one part in so many of the time.
_FIRST_DEALS, _JOINING_PARTS = 4, 3
# In a large space of moves, a guide rates so many more than the observation holds.
_MORE_MOVES = 192
# Of two moves that win equally often, the one that leaves a better score is preferred.
_LEAD_WEIGHT = 0.5


@dataclass(slots=True)
class _Candidate:
    index: int
    move: Move
    prior: float
    # The seat's payoff in each deal so far, and the same with credit for its lead in score.
    payoffs: list[float] = field(default_factory=list)
    results: list[float] = field(default_factory=list)


def search(
    strategy: Strategy,
    observation: Observation,
    budget: Budget,
    seed: int,
    finalists: int | None = None,
    *,
    looks_ahead: bool = True,
) -> Findings:
    """Rank the legal moves. So many `finalists` are played out until the budget ends.

    With none, the search is for a bot's move, and it stops once it has proved which is best.
    """
    return _Search(strategy, observation, Random(seed), finalists, looks_ahead).run(budget)


class _Search:
    def __init__(
        self,
        strategy: Strategy,
        observation: Observation,
        random: Random,
        finalists: int | None,
        looks_ahead: bool,
    ) -> None:
        rules = strategy.rules
        assert rules is not None
        self._seat, self._random, self._finalists = observation.seat, random, finalists
        teams = teams_of(rules, observation.seats, observation.options)
        self._guide = guide = guide_for(strategy, observation, teams)
        self._deals = deals = Deals(rules, observation, guide, random)
        if observation.is_sample and not guide.is_blind:
            more, _ = moves_to_try(rules, deals.state, self._seat, random, _MORE_MOVES)
            all_moves = tuple(dict.fromkeys(observation.legal_moves + more))
            observation = replace(observation, legal_moves=all_moves)
        self._playouts = Playouts(rules, observation, guide)
        moves = observation.legal_moves
        self._tree = Tree(self._playouts, deals.state, moves) if deals.is_open else None
        self._lookahead = Lookahead(self._tree) if self._tree and looks_ahead else None
        may_bluff = finalists is None and not deals.is_open and len(teams) > 1
        priors = guide.priors(observation, random if may_bluff else None)
        self._candidates = list(map(_Candidate, range(len(moves)), moves, priors))
        random.shuffle(self._candidates)
        self._candidates.sort(key=lambda candidate: -candidate.prior)
        self._dealt: list[tuple[Any, Dealer, int]] = []

    def run(self, budget: Budget) -> Findings:
        if self._lookahead:
            self._lookahead.find_win()
        running = 0 if self._is_won() else self._join(budget)
        last_round = max(2, self._finalists or 1)
        for rounds_left in range(1 + ceil(log2(max(1, running / last_round))), 0, -1):
            if not running or budget.is_spent() or self._is_won():
                break
            self._compare(running, budget, rounds_left)
            self._rank(running)
            running = min(running, max(last_round, ceil(running / 2)))
        self._put_proofs_in_order()
        playouts = sum(len(each.results) for each in self._candidates)
        return Findings(list(map(self._advice, self._candidates)), playouts, 0, self._playouts.bias)

    def _join(self, budget: Budget) -> int:
        """Give candidates their first playouts while there is time, and return how many joined."""
        guide, candidates = self._guide, self._candidates
        is_guided = candidates[0].prior != candidates[-1].prior
        deals = _FIRST_DEALS if is_guided else 1
        least = max(2, self._finalists or 1) if is_guided else len(candidates)
        most = min(len(candidates), max(guide.width, least))
        turns, joined = budget.steps(_JOINING_PARTS, cost=deals), 0
        while joined < most and not (joined and budget.is_overdue()):
            if next(turns, "no more") is not None:
                if joined >= least:
                    break
                budget.spend(deals)
            for _ in range(deals):
                self._play_out(candidates[joined])
                if budget.is_overdue():
                    break
            joined += 1
        self._rank(joined)
        return joined

    def _compare(self, running: int, budget: Budget, rounds_left: int) -> None:
        """Play the first candidates out in more deals, for one round's part of the budget."""
        contest = self._candidates[:running]
        for _ in budget.steps(rounds_left, cost=running):
            for candidate in contest:
                self._play_out(candidate)
                if budget.is_overdue():
                    return
            if self._tree and (self._is_won() or all(map(self._proof, contest))):
                return

    def _play_out(self, candidate: _Candidate) -> None:
        """Play a candidate out in the first deal that it has not met."""
        number = len(candidate.results)
        if number == len(self._dealt):
            luck = self._random.getrandbits(62)
            self._dealt.append((self._deals.next(), new_dealer(self._random), luck))
        state, dealer, luck = self._dealt[number]
        if self._tree:
            outcome = Outcome(self._tree.simulate(candidate.index, dealer, self._random))
        else:
            outcome = self._playouts.run(Step(state, (), dealer), Random(luck), candidate.move)
        candidate.payoffs.append(outcome.payoffs[self._seat])
        candidate.results.append(outcome.payoffs[self._seat] + _LEAD_WEIGHT * outcome.lead)

    def _rank(self, running: int) -> None:
        """Sort the first candidates by prior and by lead, in the deals that all of them met."""
        contest = self._candidates[:running]
        deals = min(len(each.results) for each in contest)
        results = [self._results(each)[:deals] for each in contest]
        gains = [[a - b for a, b in zip(each, results[0], strict=True)] for each in results]
        noise = sqrt(sum(gain**2 for each in gains for gain in each) / max(1, running - 1))
        scale = self._guide.payoff_per_point(noise / deals) * deals or inf
        merits = {c.index: c.prior + sum(g) / scale for c, g in zip(contest, gains, strict=True)}
        contest.sort(key=lambda each: (self._is_lost(each), -merits[each.index]))
        self._candidates[:running] = contest

    def _results(self, candidate: _Candidate) -> list[float]:
        proof = self._proof(candidate)
        return [proof.payoffs[self._seat]] * len(candidate.results) if proof else candidate.results

    def _put_proofs_in_order(self) -> None:
        """Put sure wins first and sure losses last, and let no prior outweigh a proof."""
        candidates, safe = self._candidates, 0
        for candidate in candidates if self._lookahead and not self._is_won() else ():
            if self._lookahead and not self._proof(candidate):
                self._lookahead.check_for_loss(candidate.index)
            safe += not self._is_lost(candidate)
            if safe >= (self._finalists or 1):
                break
        proofs = {at: proof for at, each in enumerate(candidates) if (proof := self._proof(each))}
        by_worth = sorted(proofs, key=lambda at: proofs[at].worth_to(self._seat), reverse=True)
        for at, candidate in zip(proofs, [candidates[at] for at in by_worth], strict=True):
            candidates[at] = candidate
        candidates.sort(key=lambda each: self._is_lost(each) - (self._sure_payoff(each) == 1))

    def _proof(self, candidate: _Candidate) -> Proof | None:
        return self._tree.root.proof_of(candidate.index) if self._tree else None

    def _sure_payoff(self, candidate: _Candidate) -> float | None:
        proof = self._proof(candidate)
        return proof.payoffs[self._seat] if proof else None

    def _is_lost(self, candidate: _Candidate) -> bool:
        return self._sure_payoff(candidate) == 0

    def _is_won(self) -> bool:
        """Tell whether a bot has a sure win, and so need think no more."""
        is_bot = self._tree is not None and self._finalists is None
        return is_bot and any(self._sure_payoff(each) == 1 for each in self._candidates)

    def _advice(self, candidate: _Candidate) -> Advice:
        move, payoffs = candidate.move, candidate.payoffs
        if (payoff := self._sure_payoff(candidate)) is not None:
            if self._deals.is_certain:
                return Advice(move, payoff, 0)
            return Advice(move, min(1 - LEAST_DOUBT, max(LEAST_DOUBT, payoff)), LEAST_DOUBT)
        mean = fmean(payoffs or [0.5])
        variance = fmean([(each - mean) ** 2 for each in payoffs] or [0])
        return estimated(move, mean, variance, len(payoffs), self._playouts.bias)

"""What steers the generic search: nothing, the game's heuristic, or a trained network."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile
from math import log
from random import Random
from typing import Any, NamedTuple

from ai.observation import Observation, seen_by
from ai.strategy import Strategy, rate_all_alike
from engine.game import MovePlayed
from engine.sides import Teams

# One for each seat, from 0 to 1.
Payoffs = Sequence[float]
# Is given a state. Of a few sampled deals, the search uses the one that it rates highest.
DealRater = Callable[[Any], float]

# A move displaces the heuristic's choice once it leads by about so many standard errors.
_SURE_ERRORS = 2.0
_ERRORS_FOR_RANK = 0.3
# So many of a seat's latest moves are read for clues to its secrets.
_CLUES = 3


class Opinion(NamedTuple):
    """What a guide makes of one decision."""

    # The chance that the seat plays each legal move.
    odds: Sequence[float]
    # What the seats can expect, if the guide can tell.
    payoffs: Payoffs | None = None


class Guide:
    """The guide of a game that gives only its rules: every move is as likely as any other."""

    is_blind = True
    reads_events = False
    # How far a chance may be out however many playouts it rests on.
    bias = 0.1
    # The part of a tree's attention that is spread evenly, whatever the odds say.
    doubt = 1.0
    # The most moves that the root compares.
    width = 1 << 30

    def opinion(self, observation: Observation) -> Opinion:
        count = len(observation.legal_moves)
        return Opinion([1 / count] * count)

    def priors(self, observation: Observation, bluff: Random | None) -> Sequence[float]:
        """Return each legal move's head start at the root, in points.

        With `bluff`, it may vary them, so that the bot cannot be predicted.
        """
        return [0] * len(observation.legal_moves)

    def payoff_per_point(self, error: float) -> float:
        """Return the lead in playouts of this standard error that makes up for a point of prior."""
        return error

    def deal_rater(self, observation: Observation, random: Random) -> DealRater | None:
        """Return what rates a deal by how well it explains the others' play, if anything can."""
        return None


class HeuristicGuide(Guide):
    """Plays every seat by the game's heuristic, and judges positions by its `evaluate`."""

    is_blind = False
    reads_events = True
    bias = 0.07

    def __init__(self, strategy: Strategy, seat: int, teams: Teams) -> None:
        self._heuristic, self._evaluate = strategy.heuristic, strategy.evaluate
        self._rules, self._seat, self._teams = strategy.rules, seat, teams
        if strategy.heuristic is not rate_all_alike:
            self.doubt, self.width = 0.5, 16

    def opinion(self, observation: Observation) -> Opinion:
        try:
            ratings = self._heuristic(observation)
            payoff = self._evaluate(observation) if self._evaluate else None
        except Exception:
            # Another seat's past events lack its secrets, which its heuristic may have counted on.
            if observation.seat == self._seat:
                raise
            return super().opinion(observation)
        best = max(ratings)
        favoured = [rating == best for rating in ratings]
        share = 1 / sum(favoured)
        payoffs = None if payoff is None else self._spread(observation, payoff)
        return Opinion([share * each for each in favoured], payoffs)

    def priors(self, observation: Observation, bluff: Random | None) -> Sequence[float]:
        ratings = list(self._heuristic(observation))
        ranks = {rating: rank for rank, rating in enumerate(sorted(set(ratings), reverse=True))}
        return [
            -_SURE_ERRORS - _ERRORS_FOR_RANK * log(ranks[rating]) if ranks[rating] else 0
            for rating in ratings
        ]

    def deal_rater(self, observation: Observation, random: Random) -> DealRater | None:
        """Favour the deals in which the heuristic thinks well of the other seats' latest moves.

        The views in which they chose are gone, so those moves are rated in the present ones. That
        holds only back to the last event that was not a move, such as a new deal.
        """
        rules, clues = self._rules, list[Observation]()
        if rules is None or self._heuristic is rate_all_alike:
            return None
        latest = [*takewhile(lambda e: isinstance(e, MovePlayed), reversed(observation.events))]
        for seat in {event.seat for event in latest} - {observation.seat}:
            moves = [e.move for e in latest if isinstance(e, MovePlayed) and e.seat == seat]
            assert seat is not None
            events = seen_by(seat, observation.events)
            clues.append(
                replace(observation, seat=seat, events=events, legal_moves=tuple(moves[:_CLUES]))
            )
        if not clues:
            return None

        def rate(state: Any) -> float:
            seen = [replace(clue, view=rules.view(state, clue.seat)) for clue in clues]
            try:
                return sum(sum(self._heuristic(each)) for each in seen)
            except Exception:
                # A heuristic need not make sense of a move that has been played already.
                clues.clear()
                return 0

        return rate

    def _spread(self, observation: Observation, payoff: float) -> Payoffs:
        """Give the seat's team its payoff, and the other teams equal parts of the rest."""
        if not 0 <= payoff <= 1:
            raise ValueError(f"evaluate must return a number from 0 to 1, not {payoff!r}")
        own = next(team for team in self._teams if observation.seat in team)
        rest = (1 - payoff) / max(1, len(self._teams) - 1)
        return [payoff if seat in own else rest for seat in range(observation.seats)]


def guide_for(strategy: Strategy, observation: Observation, teams: Teams) -> Guide:
    """Return the best guide that a game has for this table."""
    if strategy.weights and strategy.rules:
        from ai.generic.network_guide import NetworkGuide
        from ai.networks.trained import load_trained

        return NetworkGuide(load_trained(strategy.weights), strategy.rules, observation)
    if strategy.heuristic is rate_all_alike and not strategy.evaluate:
        return Guide()
    return HeuristicGuide(strategy, observation.seat, teams)

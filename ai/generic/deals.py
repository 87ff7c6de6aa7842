"""Deals whole states that look, to the searching seat, as the true one does."""

from math import exp
from random import Random
from typing import Any

from ai.generic.guides import Guide
from ai.generic.moves import new_dealer
from ai.observation import Observation
from engine.dealer import Dealer
from engine.game import AnyGame, Knowledge

# If so many deals come out alike, the seat is taken to have worked the secrets out.
_ALIKE = 12
# How many deals are weighed before the first is used, and for each one after it.
_FIRST_PROPOSALS, _PROPOSALS = 6, 2


class Deals:
    """The deals of one search."""

    def __init__(
        self, rules: AnyGame, observation: Observation, guide: Guide, random: Random
    ) -> None:
        self._rules, self._observation, self._guide, self._random = (
            rules,
            observation,
            guide,
            random,
        )
        self._known = knowledge_of(observation)
        self.state: Any = self._deal()
        self._plausibility: float | None = None
        # Whether no seat has anything left to find out, so that a tree can be searched.
        self.is_open = not rules.at_once(self.state) and self._are_alike()
        self.is_certain = self.is_open and self._needs_no_chance()

    def next(self) -> Any:
        """Return a deal. If the guide can weigh deals, the likelier ones come more often."""
        if self.is_open:
            return self.state
        proposals = _PROPOSALS
        if self._plausibility is None:
            proposals, self.state = _FIRST_PROPOSALS, self._deal()
            self._plausibility = self._guide.plausibility(self._observation, self.state)
            if self._plausibility is None:
                return self.state
        # A Metropolis chain, whose proposals are the rules' own deals.
        for _ in range(proposals):
            state = self._deal()
            plausibility = self._guide.plausibility(self._observation, state) or 0
            if self._random.random() < exp(min(0, plausibility - self._plausibility)):
                self.state, self._plausibility = state, plausibility
        return self.state

    def _deal(self) -> Any:
        return self._rules.resample(self._known, new_dealer(self._random))

    def _are_alike(self) -> bool:
        rules, state = self._rules, self.state
        return all(self._deal() == state for _ in range(_ALIKE)) and all(
            rules.view(state, seat) == rules.view(state, seat, reveal=True)
            for seat in range(self._observation.seats)
        )

    def _needs_no_chance(self) -> bool:
        try:
            self._rules.resample(self._known, _NoChance(b""))
        except _ChanceNeededError:
            return False
        return True


def knowledge_of(seen: Observation) -> Knowledge:
    return Knowledge(seen.seat, seen.seats, seen.options, seen.view, seen.events)


class _ChanceNeededError(Exception):
    pass


class _NoChance(Dealer):
    """A dealer that stops whatever asks it for chance."""

    def _below(self, bound: int, counter: int) -> tuple[int, int]:
        raise _ChanceNeededError

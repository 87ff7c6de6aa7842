"""Deals whole states that look, to the searching seat, as the true one does."""

from random import Random
from typing import Any

from ai.generic.guides import Guide
from ai.generic.moves import new_dealer
from ai.observation import Observation
from engine.dealer import Dealer
from engine.game import AnyGame, Knowledge

# If so many deals come out alike, the seat is taken to have worked the secrets out.
_ALIKE = 12
# Where the guide can rate deals, each one that is used is the best of so many.
_PROPOSALS = 6


class Deals:
    """The deals of one search."""

    def __init__(
        self, rules: AnyGame, observation: Observation, guide: Guide, random: Random
    ) -> None:
        self._rules, self._observation, self._random = rules, observation, random
        self._known = knowledge_of(observation)
        self.state: Any = self._deal()
        # Whether no seat has anything left to find out, so that a tree can be searched.
        self.is_open = not rules.at_once(self.state) and self._are_alike()
        self.is_certain = self.is_open and self._needs_no_chance()
        self._rate = None if self.is_open else guide.deal_rater(observation, random)

    def next(self) -> Any:
        """Return a deal. If the guide can weigh deals, the likelier ones come more often."""
        if self.is_open:
            return self.state
        if self._rate is None:
            return self._deal()
        return max((self._deal() for _ in range(_PROPOSALS)), key=self._rate)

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

"""What games played by their own rules note down, and the lessons that are made of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ai.networks.facts import NO_FACT
from ai.networks.layers import Array
from ai.networks.trained import ACTOR, DEALS, PLAIN
from ai.training.lessons import NO_NEXT, Lesson, Ragged, by_distance, traced_payoffs


@dataclass(slots=True)
class Decision:
    """A position and its options as a network reads them, with whatever is known to be right."""

    inputs: Array
    traits: Array
    chosen: int = 0
    odds: float = 1
    seat: int = 0
    # Whether the other teams were plain players.
    is_sparring: bool = False
    estimates: Sequence[float] = ()
    following: int = NO_NEXT
    ending: Sequence[float] = ()
    worths: Sequence[float] = ()


@dataclass(slots=True)
class Notes:
    """The decisions of one round, by the network that is to learn from them."""

    actor: list[Decision] = field(default_factory=list)
    deals: list[Decision] = field(default_factory=list)
    plain: list[Decision] = field(default_factory=list)

    def add_game(self, decisions: list[Decision], ending: Sequence[float]) -> None:
        """Add the actor's decisions in one game, and link each to its seat's next one."""
        latest: dict[int, Decision] = {}
        for at, decision in enumerate(decisions, len(self.actor)):
            if decision.seat in latest:
                latest[decision.seat].following = at
            latest[decision.seat], decision.ending = decision, ending
        self.actor += decisions

    def lessons(self) -> Iterator[Lesson]:
        if self.actor:
            yield _lesson_of_play(self.actor)
        if self.deals:
            yield _lesson(DEALS, self.deals)
        if self.plain:
            worths = np.concatenate([each.worths for each in self.plain], dtype=np.float32)
            yield replace(_lesson(PLAIN, self.plain), worths=worths)


def _lesson(network: str, decisions: list[Decision]) -> Lesson:
    inputs = [each.inputs for each in decisions]
    options = np.array([len(each.traits) for each in decisions])
    padded = np.concatenate([each.traits.ravel() for each in decisions])
    widths = np.repeat([each.traits.shape[1] for each in decisions], options)
    is_real = padded != NO_FACT
    return Lesson(
        network,
        Ragged(np.concatenate(inputs), np.array([*map(len, inputs)])),
        options,
        Ragged(padded[is_real], np.add.reduceat(is_real, np.cumsum(widths) - widths, dtype=int)),
        mixes_traits=True,
        chosen=np.array([each.chosen for each in decisions]),
    )


def _lesson_of_play(decisions: list[Decision]) -> Lesson:
    estimates, following, endings, movers, odds, is_sparring = (
        np.array([getattr(each, name) for each in decisions])
        for name in ("estimates", "following", "ending", "seat", "odds", "is_sparring")
    )
    targets = traced_payoffs(estimates, following, endings)
    payoffs, kinds = by_distance(targets, movers), is_sparring[:, None]
    return replace(
        _lesson(ACTOR, decisions),
        odds=odds.astype(np.float32),
        gains=by_distance(targets - estimates, movers)[:, 0],
        # Hints suppose that everyone plays well, so sparring teaches outputs of its own.
        payoffs=np.hstack([np.where(kinds == kind, payoffs, np.nan) for kind in (False, True)]),
    )

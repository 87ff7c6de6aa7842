"""Checks that a game's levels and strengths are in order, and says what to do if they are not."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from ai.arena.duel import Edge, Side, duel
from ai.levels import Level
from ai.strategy import Strategy, rate_all_alike
from engine.game import AnyGame

# Each stronger bot, the weaker one, and the part of the games that they play. Neighbouring
# strengths are too close to tell apart quickly, and EXPERT is slow.
STEPS = (
    ("easy", "random", 1),
    ("medium", "easy", 1),
    ("hard", "medium", 1),
    ("expert", "hard", 0.2),
    ("strength-4", "strength-1", 1),
    ("strength-7", "strength-4", 1),
    ("strength-10", "strength-7", 0.5),
)


class Order(StrEnum):
    RIGHT = "in order"
    UNCLEAR = "too close to tell"
    WRONG = "OUT OF ORDER"


@dataclass(frozen=True, slots=True)
class Step:
    """How a bot did against the one below it."""

    stronger: str
    weaker: str
    edge: Edge

    @property
    def order(self) -> Order:
        if abs(self.edge.lead) <= self.edge.margin:
            return Order.UNCLEAR
        return Order.RIGHT if self.edge.lead > 0 else Order.WRONG


def climb(
    rules: AnyGame, strategy: Strategy, seats: int, games: int, seed: str, jobs: int | None
) -> Iterator[Step]:
    """Play each step of the ladder, and yield it as it ends."""
    for stronger, weaker, part in STEPS:
        if stronger != Level.EXPERT or strategy.longest_thinker is Level.EXPERT:
            sides = Side(stronger, strategy), Side(weaker, strategy)
            edge = duel(rules, seats, sides, round(part * games), f"{seed}/{stronger}", jobs)
            yield Step(stronger, weaker, edge)


def remedies(key: str, strategy: Strategy, steps: list[Step]) -> list[str]:
    """Return what an author can do about the steps that are not clearly in order."""
    doubtful = [step for step in steps if step.order is not Order.RIGHT]
    found = [remedy for step in doubtful if (remedy := _remedy(key, strategy, step))]
    if any(step.order is Order.UNCLEAR for step in doubtful):
        found.append("More --games tell close bots apart. Where luck rules, the steps stay small.")
    return list(dict.fromkeys(found))


def _remedy(key: str, strategy: Strategy, step: Step) -> str | None:
    train = f"`sobremesa train {key} --minutes 10`"
    is_wrong, has_heuristic = step.order is Order.WRONG, strategy.heuristic is not rate_all_alike
    if not (strategy.rules or strategy.planner):
        return "The bots cannot search. Give the rules a `resample` method."
    if step.stronger == Level.EXPERT:
        stop = "EXPERT's time does harm. Set `longest_thinker=Level.HARD` in the Strategy."
        return stop if is_wrong else None
    if step.stronger == Level.EASY and has_heuristic:
        return "The heuristic is no better than random play. Check that it rates good moves higher."
    if step.stronger == Level.MEDIUM and has_heuristic:
        if strategy.beginner:
            return "The Strategy's `beginner` plays as well as its heuristic. Make it more naive."
        return "EASY differs from MEDIUM only by slips. Give the Strategy a naive `beginner`."
    if step.stronger.startswith("strength") and has_heuristic:
        return (
            "The strengths are bunched. Give the Strategy a weaker `instinct` and `breadths` of "
            f"its own, or run {train}, which spaces them by measurement."
        )
    if has_heuristic:
        return f"The search adds little. Give the Strategy an `evaluate`, or run {train}."
    return (
        f"Random playouts tell this game's moves apart poorly. Run {train}, or write a heuristic."
    )

"""What a seat's judged decisions add up to: its accuracy, its luck and the turning points."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from math import prod

from ai.review.judgement import Judgement

MOST_TURNING_POINTS = 3
_LEAST_SWING = 0.1
# In a game that is all but lost, a small loss is not counted as a large part of what was left.
_LEAST_STAKE = 0.1
# So that one move cannot wipe out all the others.
_MOST_SHARE_LOST = 0.5


@dataclass(frozen=True, slots=True)
class Swing:
    """A change in the seat's chance of winning over a stretch of moves."""

    first_move: int
    last_move: int
    before: float
    after: float
    # Whether the seat's own choice made it, and not chance or the other seats.
    is_own: bool


def accuracy(judgements: Iterable[Judgement]) -> float | None:
    """Return the percentage of its chances that a seat kept through all of these decisions.

    Decisions with nothing at stake do not raise it, and losses within the noise do not lower it.
    """
    kept = [
        1 - min(_MOST_SHARE_LOST, each.sure_loss / max(_LEAST_STAKE, each.chance))
        for each in judgements
    ]
    return 100 * prod(kept) if kept else None


def luck(judgements: Mapping[int, Judgement], par: float, result: float | None) -> float | None:
    """Return how far all that the seat did not choose moved it from `par` to its `result`.

    A game that was not played out has no result, so it counts up to the seat's last decision.
    """
    if not judgements:
        return None
    if result is None:
        last = judgements[max(judgements)]
        result = last.chance - last.loss
    return result - par + sum(each.loss for each in judgements.values())


def turning_points(
    judgements: Mapping[int, Judgement], move_count: int, result: float | None
) -> list[Swing]:
    """Return the largest swings, in the order of play. Judgements are by move number."""
    swings = sorted(_swings(judgements, move_count, result), key=lambda s: -abs(s.after - s.before))
    largest = [s for s in swings[:MOST_TURNING_POINTS] if abs(s.after - s.before) >= _LEAST_SWING]
    return sorted(largest, key=lambda swing: (swing.first_move, not swing.is_own))


def _swings(
    judgements: Mapping[int, Judgement], move_count: int, result: float | None
) -> Iterator[Swing]:
    for number, following in pairwise([*sorted(judgements), move_count + 1]):
        judged, then = judgements[number], judgements.get(following)
        after = judged.chance - judged.loss
        if judged.sure_loss:
            yield Swing(number, number, judged.chance, after, is_own=True)
        reached = then.chance if then else result
        noise = judged.noise + (then.noise if then else 0)
        if reached is not None and abs(reached - after) > noise:
            yield Swing(number, following - 1, after, reached, is_own=False)

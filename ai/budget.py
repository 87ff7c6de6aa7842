"""How long a search may run: until a deadline, or for a number of playouts."""

import time
from collections.abc import Callable, Iterator

Clock = Callable[[], float]

# Compiled code cannot be interrupted, so it runs in batches with the clock read between them.
_LONGEST_BATCH_SECONDS = 0.01
_SHORTEST_BATCH_SECONDS = 1e-5
_FIRST_BATCH_PLAYOUTS = 16
# Batches start small, so that a search can stop early.
_GROWTH = 3


class Budget:
    """The time that a search may take, counted from when the budget is made.

    If `playouts` is given, the search gets that many playouts instead, however long they take.
    """

    def __init__(
        self, seconds: float, playouts: int | None = None, clock: Clock = time.monotonic
    ) -> None:
        self._clock = clock
        self._deadline = clock() + seconds
        self._playouts_left = playouts

    def is_spent(self) -> bool:
        if self._playouts_left is not None:
            return self._playouts_left <= 0
        return self._clock() >= self._deadline

    def is_overdue(self) -> bool:
        """Tell whether the deadline has passed. A budget of playouts has none."""
        return self._playouts_left is None and self.is_spent()

    def spend(self, playouts: int) -> None:
        """Count playouts that were made outside `batches` and `steps`."""
        if self._playouts_left is not None:
            self._playouts_left -= playouts

    def batches(self, stages_left: int, cost: int) -> Iterator[int]:
        """Spends one stage's part of what is left, in batches of steps of `cost` playouts each.

        There is always at least one step.
        """
        if self._playouts_left is not None:
            steps = max(1, self._playouts_left // (stages_left * cost))
            self._playouts_left -= steps * cost
            yield steps
            return
        now = self._clock()
        end = now + (self._deadline - now) / stages_left
        steps = max(1, _FIRST_BATCH_PLAYOUTS // cost)
        while steps > 0:
            yield steps
            began, now = now, self._clock()
            took = max(now - began, _SHORTEST_BATCH_SECONDS)
            steps = int(steps * min(end - now, _LONGEST_BATCH_SECONDS, _GROWTH * took) / took)

    def steps(self, stages_left: int, cost: int) -> Iterator[None]:
        """Spend one stage's part as `batches` does, but a step at a time, for slow code."""
        if self._playouts_left is not None:
            for _ in range(max(1, self._playouts_left // (stages_left * cost))):
                self.spend(cost)
                yield
            return
        now = self._clock()
        end = now + (self._deadline - now) / stages_left
        yield
        while self._clock() < end:
            yield


class CappedBudget(Budget):
    """A number of playouts for slow code, which gives up the rest once `seconds` have passed."""

    def is_spent(self) -> bool:
        return super().is_spent() or self.is_overdue()

    def is_overdue(self) -> bool:
        return self._clock() >= self._deadline

    def steps(self, stages_left: int, cost: int) -> Iterator[None]:
        for step in super().steps(stages_left, cost):
            yield step
            if self.is_overdue():
                return

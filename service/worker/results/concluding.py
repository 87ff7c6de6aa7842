"""What is done once when a table ends, whether it was finished or abandoned."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from service.model.tables.table import Table

# A step gets the ended table, whose ratings may not be applied yet. It may run twice, or on two
# workers at once.
ConcludingStep = Callable[[Table], Awaitable[None]]


@dataclass(frozen=True)
class Concluding:
    steps: Sequence[ConcludingStep]

    async def run(self, table: Table) -> None:
        """Take every step, even if one fails. A failure is then raised, so all are tried again."""
        results = await asyncio.gather(
            *(step(table) for step in self.steps), return_exceptions=True
        )
        for result in results:
            if isinstance(result, BaseException):
                raise result

"""Hands each claim to the job for its kind. Any job may run twice, or on two workers at once."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Self

from service.model.tables.table import Snapshot
from service.model.work import Claim, WorkKind
from service.worker.bots.moves import BotMoves
from service.worker.webhooks.delivery import Webhooks

# A job does claimed work. If that cannot be done yet, it returns the milliseconds to wait.
Job = Callable[[Claim], Awaitable[int | None]]
# A job that is given its table as well.
TableJob = Callable[[Claim, Snapshot], Awaitable[int | None]]


@dataclass
class Jobs:
    by_kind: Mapping[WorkKind, Job]
    bot_moves: BotMoves
    webhooks: Webhooks

    async def __aenter__(self) -> Self:
        self.bot_moves.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        self.bot_moves.thinker.close()
        await self.webhooks.close()

    async def run(self, claim: Claim) -> int | None:
        return await self.by_kind[claim.kind](claim)

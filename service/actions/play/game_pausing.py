"""Asking for a pause, and playing on."""

from dataclasses import dataclass

from service.actions.caller import Caller
from service.model.requests import request_mark
from service.model.tables.table import Snapshot
from service.runtime.committer import Committer
from service.store.safety.rates import Rate, RateLimiter
from service.tables.play import pausing
from service.tables.refusals import require_seat


@dataclass(frozen=True)
class GamePausing:
    committer: Committer
    rates: RateLimiter

    async def pause_game(self, caller: Caller, table_id: str, request_id: str | None) -> Snapshot:
        account = await caller.account()
        await self.rates.spend(Rate.EMOTE, account.id)
        return await self.committer.change(
            table_id,
            lambda draft: pausing.ask(draft, require_seat(draft.table, account.id)),
            request=request_mark(account, "pause", request_id),
        )

    async def resume_game(self, caller: Caller, table_id: str, request_id: str | None) -> Snapshot:
        account = await caller.account()
        return await self.committer.change(
            table_id,
            lambda draft: pausing.play_on(draft, require_seat(draft.table, account.id)),
            request=request_mark(account, "resume", request_id),
        )

"""Aborting a game, and the cool-down for those who do it often."""

import math
from dataclasses import dataclass

from service.actions.caller import Caller
from service.model.errors import ServiceError, UserErrorCode, refused
from service.model.settings import Settings
from service.model.tables.table import Snapshot, Status
from service.runtime.committer import Committer
from service.store.play.aborts import AbortStore
from service.tables.draft import Draft
from service.tables.play import aborting
from service.tables.refusals import require_not_binding, require_seat, require_status


@dataclass(frozen=True)
class Aborting:
    committer: Committer
    aborts: AbortStore
    settings: Settings

    async def abort_game(self, caller: Caller, table_id: str) -> Snapshot:
        """End a game with no result. If it has been aborted already, that is a success."""
        account = await caller.account()
        was_counted = False

        async def abort(draft: Draft) -> None:
            nonlocal was_counted
            table = draft.table
            seat = require_seat(table, account.id)
            if table.aborted_by is not None:
                return
            require_status(table, Status.PLAYING)
            require_not_binding(table)
            if not aborting.may_abort(table, seat):
                raise refused(UserErrorCode.NOT_ALLOWED, "too_late_to_abort")
            if not aborting.is_excused(table, seat, draft.now):
                await self._count(account.id, table.id)
                was_counted = True
            aborting.abort(draft, seat)

        # It is counted before the commit, which another player's move or abort may then beat.
        try:
            snapshot = await self.committer.change(table_id, abort)
        except ServiceError as error:
            if was_counted and isinstance(error.code, UserErrorCode):
                await self.aborts.forgive(account.id, table_id)
            raise
        if was_counted and snapshot.table.aborted_by != snapshot.table.seat_of(account.id):
            await self.aborts.forgive(account.id, table_id)
        return snapshot

    async def _count(self, player_id: str, table_id: str) -> None:
        if (most := self.settings.aborts_per_hour) == 0:
            raise refused(UserErrorCode.NOT_ALLOWED, "abort_needs_no_show")
        if wait_ms := await self.aborts.count(player_id, table_id, most):
            raise refused(
                UserErrorCode.LIMIT_REACHED,
                "abort_cool_down",
                retry_after_seconds=math.ceil(wait_ms / 1000),
                minutes=math.ceil(wait_ms / 60_000),
            )

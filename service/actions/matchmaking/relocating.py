"""Brings together players who wait for a close rating at tables of their own."""

from dataclasses import dataclass

from service.actions.matchmaking.candidates import Candidates, Seeker
from service.actions.seating.joining import Joining
from service.model.errors import FaultCode, ServiceError
from service.model.tables.table import Table
from service.runtime.committer import Committer
from service.store.players.player_store import PlayerStore
from service.store.redis.clock import Clock
from service.store.redis.locks import Locks
from service.tables.matchmaking import relocation


@dataclass(frozen=True)
class Relocating:
    candidates: Candidates
    joining: Joining
    committer: Committer
    players: PlayerStore
    locks: Locks
    clock: Clock

    async def look_again(self, table: Table) -> int | None:
        """Move the table's lone player to a table that their wait now allows, if there is one.

        Return the milliseconds until the next look, or None if there is no need of one. It is safe
        to run twice, and it finishes a move that a failure cut short.
        """
        assert table.host, "a table that may move has its host"
        looked_at = self.clock.now()
        seeker = Seeker(
            table.host, table.hosted, table.setup, table.options, True, table.created_at
        )
        if table.heading_for:
            table = await self._finish_move(table, seeker.person.id)
        if table.may_be_relocated and await self._destination(seeker):
            # Two who set out for each other's tables would both find them closed.
            async with self.locks.held(seeker.lobby_index):
                table = await self._move(table, seeker)
        next_look = relocation.next_widening(table, looked_at) if table.may_be_relocated else None
        return None if next_look is None else max(0, next_look - self.clock.now())

    async def _destination(self, seeker: Seeker) -> str | None:
        tables = await self.candidates.tables_for(seeker)
        usable = (t.id for t in tables if t.free_seats and not t.has_member(seeker.person.id))
        return next(usable, None)

    async def _move(self, table: Table, seeker: Seeker) -> Table:
        if destination := await self._destination(seeker):
            closed = await self.committer.change(
                table.id, lambda draft: relocation.set_out(draft, destination)
            )
            return await self._finish_move(closed.table, seeker.person.id)
        return table

    async def _finish_move(self, table: Table, player_id: str) -> Table:
        destination = table.heading_for
        if destination is None:
            return table
        is_seated = await self._sit(player_id, destination)
        settle = relocation.arrive if is_seated else relocation.turn_back
        settled = await self.committer.change(table.id, lambda draft: settle(draft, destination))
        return settled.table

    async def _sit(self, player_id: str, table_id: str) -> bool:
        account = await self.players.find_account(player_id)
        if account is None:
            return False
        try:
            await self.joining.take_seat(account, table_id, is_match=True)
        except ServiceError as error:
            # After an outage the player may be seated or not, and only another try can tell.
            if error.code is FaultCode.UNAVAILABLE:
                raise
            return False
        return True

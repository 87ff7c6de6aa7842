"""Quick match: a seat at a waiting table, or a new table that bots will fill."""

import asyncio
from contextlib import suppress

from ai.levels import Level
from service.caller import Caller
from service.core import Service
from service.errors import ServiceError, UserErrorCode, unavailable
from service.model import ids
from service.model.player import Account
from service.model.table import Setup, Snapshot, Table, Visibility
from service.store.rates import Action
from service.tables import joining, opening
from service.tables.lobby import LobbyFilter, browse
from service.tables.requests import request_key

_CANDIDATES = 20
_LOCK_MS = 2000
_PAUSE_SECONDS = 0.025
# Enough to outwait the lock of a node that died holding it.
_ATTEMPTS = 200
_LOST_RACE = (UserErrorCode.TABLE_FULL, UserErrorCode.WRONG_STATUS, UserErrorCode.NOT_FOUND)


async def quick_match(
    caller: Caller,
    game: str,
    seats: int,
    *,
    rated: bool = False,
    turn_seconds: int | None = None,
    fill_with: Level = Level.HARD,
    request_id: str | None = None,
) -> Snapshot:
    service, account = caller.service, await caller.account()
    setup = Setup(
        seats,
        fill_with=fill_with,
        fill_after_seconds=service.settings.quick_match_wait_seconds,
        visibility=Visibility.PUBLIC,
        turn_seconds=turn_seconds,
        rated=rated,
    )
    opening.check_setup(game, setup, {})
    match = _Match(service, account, game, setup, request_key(account, "match", request_id))
    if earlier := await match.earlier_answer():
        return earlier
    await service.rates.spend(Action.TABLE, account.id)
    for _ in range(_ATTEMPTS):
        if seated := await match.join_waiting() or await match.open_table():
            return seated
        await asyncio.sleep(_PAUSE_SECONDS)
    raise unavailable()


class _Match:
    def __init__(
        self, service: Service, account: Account, game: str, setup: Setup, request: bytes | None
    ) -> None:
        self._service = service
        self._account = account
        self._game = game
        self._setup = setup
        self._request = request

    async def earlier_answer(self) -> Snapshot | None:
        table_id = await self._service.players.recall(self._request) if self._request else None
        snapshot = await self._service.tables.load(table_id) if table_id else None
        return snapshot if snapshot and snapshot.table.knows(self._account) else None

    async def join_waiting(self) -> Snapshot | None:
        setup = self._setup
        wanted = LobbyFilter(game=self._game, seats=setup.seats, rated=setup.rated)
        count = min(_CANDIDATES, self._service.settings.max_list_size)
        page = await browse(self._service, wanted, count, None, accept=self._suits)
        # The caller's own waiting table comes first, then whoever has waited longest.
        tables = [snapshot.table for snapshot in reversed(page.items)]
        for table in sorted(tables, key=lambda table: not table.has_member(self._account.id)):
            await self._remember(table.id)
            try:
                return await joining.take_seat(self._service, self._account, table.id)
            except ServiceError as error:
                if error.code not in _LOST_RACE:
                    raise
        return await self.earlier_answer()

    async def open_table(self) -> Snapshot | None:
        service, setup, table_id = self._service, self._setup, ids.new_table_id()
        criteria = f"{self._game}:{setup.seats}:{setup.rated:d}:{setup.turn_seconds or 0}"
        # Without the lock, two who ask at once would each wait alone at their own table.
        if not await service.lobby.lock_opening(criteria, table_id, _LOCK_MS):
            return None
        try:
            if seated := await self.join_waiting():
                return seated
            options = opening.check_setup(self._game, setup, {})
            table = await opening.new_table(service, table_id, self._game, setup, options)
            await self._remember(table_id)
            return await opening.open_table(service, self._account, table)
        finally:
            with suppress(ServiceError):
                await service.lobby.unlock_opening(criteria)

    async def _remember(self, table_id: str) -> None:
        """Before seating, so that a retry after any crash can check whether the seat was taken."""
        if self._request:
            await self._service.players.remember(self._request, table_id)

    def _suits(self, table: Table) -> bool:
        """A plain game that will start within the wait; a host's own table may never start."""
        wait_ms = (self._setup.fill_after_seconds or 0) * 1000
        starts_soon = table.starts_at is not None and (
            table.starts_at <= self._service.clock.now() + wait_ms + _LOCK_MS
        )
        is_last_seat = sum(seat.is_empty for seat in table.seats) == 1
        return (
            not table.seeded
            and table.setup.turn_seconds == self._setup.turn_seconds
            and table.options == table.rules.options_type()
            and (starts_soon or (is_last_seat and not table.has_member(self._account.id)))
        )

"""Telling the operator about another player."""

from dataclasses import dataclass

from service.actions.caller import Caller
from service.actions.safety.storage import NOTE_BYTES, spend_storage
from service.model.errors import invalid, no_such_player
from service.model.safety.reports import Report, ReportReason
from service.runtime.announcer import Announcer
from service.store.players.player_store import PlayerStore
from service.store.safety.rates import Rate, RateLimiter
from service.store.safety.reports import ReportStore
from service.store.tables.table_store import TableStore
from service.tables.refusals import no_such_table


@dataclass(frozen=True)
class Reporting:
    reports: ReportStore
    players: PlayerStore
    tables: TableStore
    announcer: Announcer
    rates: RateLimiter

    async def report_player(
        self, caller: Caller, player_id: str, reason: ReportReason, table_id: str | None
    ) -> Report:
        """Store a report, and announce it to the operator's webhook."""
        account = await caller.account()
        if player_id == account.id:
            raise invalid("playerId", "not_yourself")
        await self.rates.spend(Rate.REPORT, account.id)
        await spend_storage(self.rates, caller, account.id, NOTE_BYTES)
        person = await self.players.find_unless_closed(player_id)
        if person is None:
            raise no_such_player()
        if table_id:
            snapshot = await self.tables.load(table_id)
            # Someone who walked away from a private table may still say what happened there.
            if not snapshot or not (
                snapshot.table.is_visible_to(account.id) or snapshot.table.remembers(account)
            ):
                raise no_such_table()
        report = await self.reports.add(account, person, reason, table_id or None)
        # An erasure that ran meanwhile may have passed the reports already.
        named = (account.id, player_id)
        erased = [each for each in named if await self.players.find_unless_closed(each) is None]
        for each in erased:
            await self.reports.erase(each)
        if erased:
            raise no_such_player()
        await self.announcer.report_made(report)
        return report

"""Tells a player by webhook that their turn's clock is running out."""

from dataclasses import dataclass

from service.model.tables.table import Snapshot
from service.model.webhooks import WebhookType
from service.model.work import Claim
from service.store.play.pulse import PulseStore
from service.store.redis.clock import Clock
from service.store.webhooks.outbox import OutboxStore
from service.store.work.queue import WorkStore
from service.tables.webhooks.news import tell
from service.tables.webhooks.notices import notice_of


@dataclass(frozen=True)
class Reminders:
    outbox: OutboxStore
    work: WorkStore
    pulse: PulseStore
    clock: Clock

    async def remind(self, claim: Claim, snapshot: Snapshot) -> None:
        """Queue the reminder, unless it is too late to be of use."""
        table, uptime, now = snapshot.table, self.pulse.uptime, self.clock.now()
        deadline = uptime.extend(table.turn_started_at, table.turn_deadline or 0)
        if table.to_act is not None and now < deadline:
            for news in tell(table, WebhookType.DEADLINE_NEAR, table.to_act):
                notice = notice_of(news, table, snapshot.online_seats, uptime, now)
                await self.outbox.add_for(claim, notice)
                return
        await self.work.finish(claim)

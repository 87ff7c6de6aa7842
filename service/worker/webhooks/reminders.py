"""Tells a player by webhook that their turn's clock is running out."""

from dataclasses import dataclass

from service.model.tables.table import Snapshot
from service.model.webhooks import WebhookType
from service.model.work import Claim
from service.store.play.pulse import PulseStore
from service.store.redis.clock import Clock
from service.store.webhooks.outbox import OutboxStore
from service.store.work.queue import WorkStore
from service.tables.schedule import next_clock
from service.tables.webhooks.news import tell
from service.tables.webhooks.notices import notice_of


@dataclass(frozen=True)
class Reminders:
    outbox: OutboxStore
    work: WorkStore
    pulse: PulseStore
    clock: Clock

    async def remind(self, claim: Claim, snapshot: Snapshot) -> None:
        """Remind all whose clocks run out first, unless it is too late to be of use."""
        table, uptime, now = snapshot.table, self.pulse.uptime, self.clock.now()
        timer = next_clock(table)
        notices = [
            notice_of(news, table, snapshot.online_seats, uptime, now)
            for seat in table.deciding_seats
            if table.timer_of(seat) == timer
            for news in tell(table, WebhookType.DEADLINE_NEAR, seat)
        ]
        if notices and timer and now < uptime.extend(timer.set_at, timer.runs_out_at):
            await self.outbox.add_for(claim, notices)
        else:
            await self.work.finish(claim)

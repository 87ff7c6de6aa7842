"""Sends the webhooks that belong to no table."""

from collections.abc import Mapping
from dataclasses import dataclass

from service.model import ids
from service.model.safety.reports import Report
from service.model.settings import Settings
from service.model.webhooks import WebhookType, new_notice
from service.model.work import UNDELIVERED_LIFETIME_MS
from service.store.redis.clock import Clock
from service.store.webhooks.outbox import OutboxStore


@dataclass(frozen=True)
class Announcer:
    """Queues a webhook if its type is turned on.

    Call it where a retry of the use case would reach it again, and let its failure fail the call.
    A repeat has the same `webhook-id`, so the receiver can tell.
    """

    outbox: OutboxStore
    clock: Clock
    settings: Settings

    async def player_erased(self, player_id: str) -> None:
        await self._announce(WebhookType.PLAYER_ERASED, player_id, {"playerId": player_id})

    async def report_made(self, report: Report) -> None:
        data = {
            "reportId": report.id,
            "reporterId": report.reporter_id,
            "playerId": report.player_id,
            "reason": report.reason.name,
            "tableId": report.table_id,
        }
        # A closed report that is made again keeps its id, and must not pass for a repeat.
        await self._announce(WebhookType.REPORT_MADE, f"{report.id} {report.made_at}", data)

    async def _announce(self, kind: WebhookType, subject: str, data: Mapping[str, object]) -> None:
        if kind in self.settings.webhook_types:
            notice_id = f"msg_{ids.fingerprint(f'{kind} {subject}')[:32]}"
            notice = new_notice(notice_id, kind, self.clock.now(), data)
            await self.outbox.add_alone(notice, UNDELIVERED_LIFETIME_MS)

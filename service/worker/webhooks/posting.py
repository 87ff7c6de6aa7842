"""Signs and posts one webhook, and reads the answer, as Standard Webhooks specifies."""

import asyncio
import logging
from contextlib import aclosing, suppress
from datetime import UTC, datetime
from email.utils import mktime_tz, parsedate_tz
from enum import StrEnum
from typing import NamedTuple

import httpx
from standardwebhooks import Webhook

from service.model.settings import Settings
from service.model.work import DELIVERY_TIMEOUT_MS, Notice
from service.runtime.outbound_tls import distrust_in, trusting

logger = logging.getLogger(__name__)

# One mistaken header should not silence every table for longer.
MAX_PAUSE_SECONDS = 3600
# A body that is longer or slower than this is left unread, and its connection closed.
_MOST_BODY_BYTES, _BODY_SECONDS = 64_000, 0.25
# Common servers close an idle connection after two seconds or more, and a post could cross that.
_LIMITS = httpx.Limits(max_keepalive_connections=16, keepalive_expiry=1.5)
_TRY_LATER = (httpx.codes.REQUEST_TIMEOUT, httpx.codes.TOO_MANY_REQUESTS)


class Verdict(StrEnum):
    DELIVERED = "delivered"
    # The receiver objects to this webhook in particular.
    REJECTED = "rejected"
    FAILED = "failed"
    # The receiver wants no more webhooks at all.
    GONE = "gone"


class Answer(NamedTuple):
    verdict: Verdict
    pause_ms: int = 0


class Poster:
    def __init__(self, settings: Settings) -> None:
        self._url = settings.webhook_url
        secrets = (settings.webhook_secret, settings.webhook_previous_secret)
        self._signers = [Webhook(secret.get_secret_value()) for secret in secrets if secret]
        # Making a client reads every certificate, which would hold up a node that is serving.
        self._client = self._url and httpx.AsyncClient(
            verify=trusting(settings.extra_ca_file), timeout=None, limits=_LIMITS
        )

    async def close(self) -> None:
        if self._client:
            await self._client.aclose()

    async def post(self, notice: Notice) -> Answer:
        if not self._client:
            logger.error("a webhook is due, but this worker has no SOBREMESA_WEBHOOK_URL")
            return Answer(Verdict.FAILED)
        now = datetime.now(UTC)
        signatures = (signer.sign(notice.id, now, notice.body) for signer in self._signers)
        headers = {
            "content-type": "application/json",
            "webhook-id": notice.id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": " ".join(signatures),
        }
        request = self._client.stream("POST", str(self._url), content=notice.body, headers=headers)
        try:
            async with asyncio.timeout(DELIVERY_TIMEOUT_MS / 1000) as limit, request as reply:
                limit.reschedule(None)
                await _skip_body(reply)
                return _answer_in(reply)
        except (httpx.TransportError, TimeoutError) as error:
            cause = distrust_in(error) or type(error).__name__
            logger.warning("a webhook got no answer", extra={"cause": cause})
            return Answer(Verdict.FAILED)


async def _skip_body(reply: httpx.Response) -> None:
    """Read past a short body, since only then can the connection carry the next webhook."""
    with suppress(httpx.TransportError, TimeoutError):
        async with asyncio.timeout(_BODY_SECONDS), aclosing(reply.aiter_raw()) as chunks:  # type: ignore[type-var]
            async for _ in chunks:
                if reply.num_bytes_downloaded > _MOST_BODY_BYTES:
                    return


def _answer_in(reply: httpx.Response) -> Answer:
    if reply.is_success:
        return Answer(Verdict.DELIVERED)
    logger.warning("a webhook was refused", extra={"status": reply.status_code})
    if reply.status_code == httpx.codes.GONE:
        return Answer(Verdict.GONE)
    is_rejected = reply.is_client_error and reply.status_code not in _TRY_LATER
    pause_ms = pause_asked_by(reply.headers.get("retry-after", ""), datetime.now(UTC))
    return Answer(Verdict.REJECTED if is_rejected else Verdict.FAILED, pause_ms)


def pause_asked_by(retry_after: str, now: datetime) -> int:
    """Return the milliseconds that a Retry-After header asks for, or 0 if it makes no sense."""
    try:
        date = parsedate_tz(retry_after)
        seconds = mktime_tz(date) - now.timestamp() if date else float(retry_after)
        return round(1000 * min(max(seconds, 0), MAX_PAUSE_SECONDS))
    except (ValueError, OverflowError):
        return 0

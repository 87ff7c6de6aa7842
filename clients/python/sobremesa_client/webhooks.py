"""Checks that a webhook came from the service."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import standardwebhooks


class WebhookError(Exception):
    """A request was not signed with the secret, or not within the last five minutes."""


@dataclass(frozen=True)
class Webhook:
    id: str
    """The same each time that one webhook is delivered."""
    type: str
    timestamp: datetime
    data: dict[str, Any]


class WebhookChecker:
    def __init__(self, secret: str) -> None:
        """`secret` is the service's SOBREMESA_WEBHOOK_SECRET."""
        try:
            self._signer = standardwebhooks.Webhook(secret.strip())
        except Exception as cause:
            raise ValueError("A webhook secret is whsec_ and then base64.") from cause

    def check(self, body: bytes, headers: Mapping[str, str]) -> Webhook:
        """Returns the webhook in a request, whose body must be exactly as it came."""
        named = {name.lower(): value for name, value in headers.items()}
        try:
            message = self._signer.verify(body, named)
        except (standardwebhooks.WebhookVerificationError, ValueError) as cause:
            raise WebhookError(f"The signature is wrong: {cause}.") from cause
        timestamp = datetime.fromisoformat(message["timestamp"])
        return Webhook(named["webhook-id"], message["type"], timestamp, message["data"])

"""The types of webhook, and the form in which one waits to be delivered."""

from collections.abc import Mapping
from enum import StrEnum

import msgspec

from service.model.instants import format_instant
from service.model.work import Notice


class WebhookType(StrEnum):
    STARTED = "game.started"
    YOUR_TURN = "game.your_turn"
    ENDED = "game.ended"
    REMATCH_OFFERED = "game.rematch_offered"
    INVITED = "game.invited"
    DEADLINE_NEAR = "game.deadline_near"
    SEAT_LOST = "game.seat_lost"
    PLAYER_ERASED = "player.erased"
    REPORT_MADE = "report.made"
    ROUND_STARTED = "tournament.round_started"
    ROUND_ENDED = "tournament.round_ended"
    TOURNAMENT_ENDED = "tournament.ended"


# The others are sent only if the operator turns them on.
USUAL_TYPES = frozenset(
    (WebhookType.STARTED, WebhookType.YOUR_TURN, WebhookType.ENDED, WebhookType.REMATCH_OFFERED)
)


def new_notice(notice_id: str, kind: WebhookType, at: int, data: Mapping[str, object]) -> Notice:
    """Return a webhook about something that happened at the instant `at`."""
    body = {"type": kind, "timestamp": format_instant(at), "data": data}
    return Notice(notice_id, msgspec.json.encode(body).decode())

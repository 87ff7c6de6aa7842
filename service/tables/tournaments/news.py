"""Writes a tournament's webhooks."""

from collections.abc import Sequence

from service.model.tournaments.tournament import Tournament
from service.model.webhooks import WebhookType, new_notice
from service.model.work import Notice
from service.tables.tournaments.standings import Standing

LEADERS_IN_A_WEBHOOK = 100


def tournament_notice(
    kind: WebhookType, tournament: Tournament, at: int, standings: Sequence[Standing] | None = None
) -> Notice:
    data: dict[str, object] = {
        "tournamentId": tournament.id,
        "game": tournament.plan.game.upper(),
        "status": tournament.status.name,
        "isPublic": tournament.plan.is_public,
        "round": tournament.round,
        "rounds": tournament.plan.rounds,
    }
    if standings is not None:
        data["standings"] = [
            {"rank": row.rank, "playerId": row.entrant.player_id, "points": row.points}
            for row in standings[:LEADERS_IN_A_WEBHOOK]
        ]
    notice_id = f"msg_{tournament.id}_{tournament.round}_{kind.removeprefix('tournament.')}"
    return new_notice(notice_id, kind, at, data)

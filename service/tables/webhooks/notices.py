"""Writes a table's news as webhooks. They hold no move and no position."""

import msgspec

from service.model.daily import format_day
from service.model.instants import format_instant
from service.model.outages import Uptime
from service.model.tables.table import Table
from service.model.webhooks import WebhookType, new_notice
from service.model.work import Notice
from service.tables.webhooks.news import News


def notice_of(
    news: News, table: Table, online_seats: frozenset[int], uptime: Uptime, at: int
) -> Notice:
    """Return the webhook for a piece of news, as things stand at the instant `at`."""
    timer = table.timer_of(news.seat)
    deadline = timer and timer.runs_out_at
    data = {
        "playerId": news.player_id,
        "tableId": table.id,
        "version": table.version,
        "game": table.game.upper(),
        "status": table.status.name,
        "seat": news.seat,
        "online": news.seat in online_seats and table.seat_of(news.player_id) == news.seat,
        "turnDeadline": timer and format_instant(uptime.extend(timer.set_at, timer.runs_out_at)),
        **news.details,
    }
    if table.practice:
        data["practice"] = True
    if table.fixture:
        data |= {"tournamentId": table.fixture.tournament_id, "round": table.fixture.round}
    if table.daily:
        data["daily"] = format_day(table.daily.day)
    if table.metadata is not None:
        data["metadata"] = msgspec.Raw(table.metadata)
    # A reminder is no change to the table, so the version does not tell one from the next.
    occasion = deadline if news.kind is WebhookType.DEADLINE_NEAR else table.version
    recipient = "backend" if news.seat is None else news.seat
    notice_id = f"msg_{table.id}_{occasion}_{news.kind.removeprefix('game.')}_{recipient}"
    return new_notice(notice_id, news.kind, at, data)

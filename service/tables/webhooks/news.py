"""Works out who is told what by webhook when a table changes."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from service.model.settings import Settings
from service.model.tables import log
from service.model.tables.seat import BotReason
from service.model.tables.table import Status, Table
from service.model.webhooks import WebhookType
from service.tables.draft import Draft


class News(NamedTuple):
    """Something that one player should hear about a table."""

    kind: WebhookType
    # Both are None in the news of an end that no player is told of, which is for the backend.
    seat: int | None
    player_id: str | None
    # What this type says besides the fields that all have.
    details: Mapping[str, object]


def news_of(before: Table | None, draft: Draft, settings: Settings) -> list[News]:
    """Return the news, of the types that are sent, in the change from `before` to the draft."""
    if not (types := settings.webhook_types):
        return []
    news = (
        *_removals(before, draft),
        *_lost_seats(draft),
        *_progress(before, draft),
        *_kept_seats(before, draft.table),
    )
    return [each for each in news if each.kind in types]


def tell(table: Table, kind: WebhookType, seat: int, **details: object) -> Iterator[News]:
    """Give the news for the player who sits in a seat, or for whom it is kept, if there is one."""
    if player_id := table.seats[seat].present_id or table.seats[seat].told_id:
        yield News(kind, seat, player_id, details)


def _progress(before: Table | None, draft: Draft) -> Iterator[News]:
    table = draft.table
    everyone = range(len(table.seats))
    has_just_started = table.state is not None and (before is None or before.state is None)
    if has_just_started:
        for seat in everyone:
            yield from tell(table, WebhookType.STARTED, seat)
    has_resumed = before and before.paused_at and not table.paused_at
    for seat in table.deciding_seats if has_just_started or has_resumed or draft.moves else ():
        # Someone who has just moved and must move again needs no reminder.
        if table.seats[seat].is_on_the_clock and seat != draft.mover:
            yield from tell(table, WebhookType.YOUR_TURN, seat)
    if before and before.is_open and not table.is_open:
        yield from _ended(table, had_started=before.status is Status.PLAYING)


def _ended(table: Table, *, had_started: bool) -> list[News]:
    """Return the news of a table's end. A backend that attached metadata always gets some."""
    ending, seats = _ending(table), table.seats if had_started else ()
    # Whoever left once they were out learns only now where they came.
    news = [
        News(WebhookType.ENDED, index, seat.person.id, ending)
        for index, seat in enumerate(seats)
        if seat.person and not (seat.has_left and seat.forfeited_at)
    ]
    if table.metadata is not None and not news:
        return [News(WebhookType.ENDED, None, None, ending)]
    return news


def _ending(table: Table) -> dict[str, object]:
    """Return how the game ended, under the names that the API gives those fields."""
    if (outcome := table.outcome) is None:
        return {"result": None, "abandonReason": table.abandon_reason and table.abandon_reason.name}
    standings = [
        {
            "seat": index,
            "playerId": seat.person and seat.person.id,
            "rank": outcome.ranks[index],
            "score": outcome.scores[index],
            "team": table.team_index(index),
            "verdict": outcome.verdict(index).name,
            "payoff": outcome.payoff(index),
            "forfeited": seat.gave_up,
            "wasAway": seat.was_away,
        }
        for index, seat in sorted(enumerate(table.seats), key=lambda pair: outcome.ranks[pair[0]])
    ]
    result = {
        "winners": outcome.winners,
        "isDraw": outcome.is_draw,
        "reason": outcome.reason.name,
        "ending": outcome.ending,
        "standings": standings,
    }
    return {"result": result, "abandonReason": None}


def _kept_seats(before: Table | None, table: Table) -> Iterator[News]:
    for index, seat in enumerate(table.seats):
        if seat.told_id and not (before and before.awaits(seat.told_id)):
            if table.invites(seat.told_id):
                host_id = table.host and table.host.id
                inviter_id = _latest_of_team(table, index) if seat.awaits_partner else host_id
                yield from tell(
                    table, WebhookType.INVITED, index, hostId=host_id, inviterId=inviter_id
                )
            elif before is None:
                yield from tell(table, WebhookType.REMATCH_OFFERED, index)


def _latest_of_team(table: Table, seat: int) -> str | None:
    """Return the id of the player who was the last to sit down in a seat's team."""
    team = (table.seats[each] for each in table.team_of(seat))
    return max(team, key=lambda each: each.since if each.person else -1).present_id


def _removals(before: Table | None, draft: Draft) -> Iterator[News]:
    if before and draft.banned_seat is not None:
        yield from tell(before, WebhookType.SEAT_LOST, draft.banned_seat, reason="BANNED")
    for event in (entry.event for entry in draft.entries):
        is_removal = isinstance(event, log.PlayerLeft) and event.is_removed
        if is_removal and before and event.seat is not None:
            yield from tell(before, WebhookType.SEAT_LOST, event.seat, reason="REMOVED")


def _lost_seats(draft: Draft) -> Iterator[News]:
    """Give the news for players whose absence has just cost them their seats."""
    reasons = {}
    for event in (entry.event for entry in draft.entries):
        if isinstance(event, log.BotSeated) and event.bot_reason is BotReason.TIMED_OUT:
            reasons[event.seat] = "TIMED_OUT"
        elif isinstance(event, log.SeatForfeited):
            reasons[event.seat] = "FORFEITED"
        elif isinstance(event, log.BankRanOut):
            reasons[event.seat] = "OUT_OF_TIME"
    for seat, reason in reasons.items():
        if seat is not None:
            yield from tell(draft.table, WebhookType.SEAT_LOST, seat, reason=reason)

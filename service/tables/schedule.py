"""The work that a table needs, which follows from the table alone."""

from typing import NamedTuple

from service.model.settings import Settings
from service.model.tables.table import Status, Table, days_to_ms
from service.model.tables.turn import Timer
from service.model.webhooks import WebhookType
from service.model.work import WorkKind
from service.tables.matchmaking.relocation import next_widening

# A bot starts to think this long before its move may be played.
THINKING_LEAD_MS = 1000


class Due(NamedTuple):
    at: int
    # Two moves may be due at the same millisecond, and the second is still new work.
    move_count: int = 0
    # Set if the work waits for people: when the wait began. Outages since then put the work off.
    waiting_since: int | None = None


def due_work(table: Table, settings: Settings) -> dict[WorkKind, Due]:
    """Return each kind of work that the table needs, and when it is due."""
    work = {}
    if table.daily and table.is_sealed:
        work[WorkKind.REVEAL] = Due(table.daily.reveal_at(table.id))
    if table.ended_at is not None:
        return {WorkKind.RATE: Due(table.ended_at)} if table.awaits_ratings else work
    since = table.created_at if table.status is Status.WAITING else table.turn_started_at
    work[WorkKind.ABANDON] = Due(idle_at(table, settings), waiting_since=since)
    if table.starts_at is not None:
        work[WorkKind.FILL] = Due(table.starts_at, waiting_since=since)
    if table.may_be_relocated and (first_look := next_widening(table, table.created_at)):
        work[WorkKind.WIDEN] = Due(first_look)
    if due := due_moves(table):
        work[WorkKind.MOVE] = due[0]
    if WebhookType.DEADLINE_NEAR in settings.webhook_types and (timer := next_clock(table)):
        warning_ms = (timer.runs_out_at - timer.set_at) * settings.webhook_deadline_near_percent
        warn_at = timer.runs_out_at - warning_ms // 100
        work[WorkKind.REMIND] = Due(warn_at, table.move_count, timer.set_at)
    return work


def due_moves(table: Table) -> tuple[Due, list[int]] | None:
    """Return when bots next have to move, and for which seats. With no seats, a window closes."""
    if table.paused_at:
        return None
    soonest: tuple[Due, list[int]] | None = None
    for seat in table.unanswered_seats:
        if (due := _due_move(table, seat)) is None:
            continue
        if soonest is None or due.at < soonest[0].at:
            soonest = due, [seat]
        elif due == soonest[0]:
            soonest[1].append(seat)
    if soonest is None and table.turn.window and (timer := table.timer_of(table.turn.seats[0])):
        return Due(timer.runs_out_at, table.move_count, timer.set_at), []
    return soonest


def next_clock(table: Table) -> Timer | None:
    """Return the clock that runs out first. A window is no clock, as nobody is late for it."""
    timers = filter(None, map(table.timer_of, table.deciding_seats))
    return None if table.turn.window else min(timers, default=None)


def _due_move(table: Table, seat: int) -> Due | None:
    is_window = table.turn.window is not None
    if not is_window and (timer := table.timer_of(seat)):
        return Due(timer.runs_out_at, table.move_count, timer.set_at)
    if table.seats[seat].bot is None:
        return None
    head_start = 0 if is_window else max(0, table.setup.bot_delay_ms - THINKING_LEAD_MS)
    return Due(table.asked_at(seat) + head_start, table.move_count)


def changed_work(
    before: Table | None, after: Table, settings: Settings
) -> dict[WorkKind, int | None]:
    """Return the new due time of each kind of work that a change moves, or None if it ends it.

    Unchanged work is left out, so that an emote does not undo a worker's claim.
    """
    old = due_work(before, settings) if before else {}
    new = due_work(after, settings)
    changes: dict[WorkKind, int | None] = dict.fromkeys(old.keys() - new.keys())
    if not after.is_open and (before is None or before.is_open):
        # The table does not record that these were done, so only the change that ends it asks.
        changes[WorkKind.CONCLUDE] = after.ended_at
        changes[WorkKind.COMPACT] = compact_at(after, settings)
    return changes | {kind: due.at for kind, due in new.items() if old.get(kind) != due}


def compact_at(table: Table, settings: Settings) -> int:
    assert table.ended_at is not None, "only an ended table is compacted"
    return table.ended_at + settings.compact_after_seconds * 1000


def idle_at(table: Table, settings: Settings) -> int:
    """Return when an open table is abandoned if nothing happens at it."""
    if table.status is Status.WAITING:
        return table.created_at + days_to_ms(settings.waiting_table_days)
    # A turn clock that is still running is not idleness.
    asked_at = max(map(table.asked_at, table.deciding_seats), default=table.turn_started_at)
    return (table.paused_at or table.turn_deadline or asked_at) + days_to_ms(
        settings.idle_table_days
    )

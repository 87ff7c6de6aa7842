"""The work that a table needs, which follows from the table alone."""

from typing import NamedTuple

from service.model.settings import Settings
from service.model.tables.table import Status, Table, days_to_ms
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
    if table.ended_at is not None:
        return {WorkKind.RATE: Due(table.ended_at)} if table.awaits_ratings else {}
    since = table.created_at if table.status is Status.WAITING else table.turn_started_at
    work = {WorkKind.ABANDON: Due(idle_at(table, settings), waiting_since=since)}
    if table.starts_at is not None:
        work[WorkKind.FILL] = Due(table.starts_at, waiting_since=since)
    if table.may_be_relocated and (first_look := next_widening(table, table.created_at)):
        work[WorkKind.WIDEN] = Due(first_look)
    if (deadline := table.turn_deadline) is not None:
        work[WorkKind.MOVE] = Due(deadline, table.move_count, waiting_since=since)
        if WebhookType.DEADLINE_NEAR in settings.webhook_types:
            turn_ms = (table.setup.turn_seconds or 0) * 1000
            warning_ms = turn_ms * settings.webhook_deadline_near_percent // 100
            work[WorkKind.REMIND] = Due(deadline - warning_ms, table.move_count, since)
    elif (seat := table.to_act) is not None and table.seats[seat].bot:
        head_start = max(0, table.setup.bot_delay_ms - THINKING_LEAD_MS)
        work[WorkKind.MOVE] = Due(table.turn_started_at + head_start, table.move_count)
    return work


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
    return (table.turn_deadline or table.turn_started_at) + days_to_ms(settings.idle_table_days)

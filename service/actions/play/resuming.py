"""Checks that the events which a client holds are the ones that the table has.

After a restore or a failover a table goes on from an earlier version, and uses the later versions
again. Those events happen at other times, so a version and its time together name one history.
"""

from service.model.errors import FaultCode, ServiceError, invalid, refused
from service.model.tables.table import Table
from service.store.tables.table_store import TableStore

AFTER_EVENT_AT = (
    "The `at` of the event that `afterVersion` names. If storage has since lost that event, the "
    "answer is VERSION_AHEAD, even when another has taken its version."
)


def check_resumption(after_version: int | None, after_event_at: int | None) -> None:
    """Refuse a time that comes without the version of an event."""
    if after_event_at is not None and not after_version:
        raise invalid("afterEventAt", "event_time_needs_version")


def version_ahead(table: Table) -> ServiceError:
    return refused(FaultCode.VERSION_AHEAD, "version_ahead", version=table.version)


def history_forked() -> ServiceError:
    return refused(FaultCode.VERSION_AHEAD, "history_forked")


async def require_event(tables: TableStore, table: Table, version: int, at: int) -> None:
    """Refuse unless the table's event of that version happened at that time."""
    if version > table.version:
        raise version_ahead(table)
    if version == table.version:
        stored_at = table.updated_at
    else:
        (entry,) = await tables.entries(table, version - 1, version)
        stored_at = entry.at
    if stored_at != at:
        raise history_forked()

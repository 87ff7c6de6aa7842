"""Writing and reading the audit log."""

import re
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from service.model.errors import ServiceError, UserErrorCode, invalid
from service.model.operator.audit import AuditAction, AuditEntry
from service.model.paging import Page, check_list_size
from service.model.settings import Settings
from service.store.operator.audit import AuditStore
from service.store.redis.clock import Clock

_ENTRY_ID = re.compile("[0-9]{14}-[0-9a-f]{12}")
_MOST_READ_FOR_A_PAGE = 2000


@dataclass(frozen=True, slots=True)
class AuditFilter:
    action: AuditAction | None = None
    player_id: str | None = None
    table_id: str | None = None
    routine: bool | None = None

    def allows(self, entry: AuditEntry) -> bool:
        return (
            self.action in (None, entry.action)
            and self.player_id in (None, *entry.player_ids)
            and self.table_id in (None, entry.table_id)
        )


@dataclass
class Recording:
    """The entry of a change that is under way."""

    entry: AuditEntry

    def add(self, **facts: Any) -> None:
        """Add what was not known before the change, such as the id of a new player."""
        self.entry = replace(self.entry, **facts)


@dataclass(frozen=True)
class Auditing:
    store: AuditStore
    clock: Clock
    settings: Settings

    @asynccontextmanager
    async def record(
        self, key_id: str, action: AuditAction, **facts: Any
    ) -> AsyncIterator[Recording]:
        """Log the change that the block makes. `facts` are further fields of the entry.

        The entry is stored first, so that no failure can leave a change unlogged. A refusal
        changes nothing, so it takes the entry out again.
        """
        now = self.clock.now()
        entry_id = f"{now:014}-{secrets.token_hex(6)}"
        recording = Recording(AuditEntry(entry_id, now, action, key_id, **facts))
        await self.store.write(recording.entry)
        try:
            yield recording
        except ServiceError as error:
            if isinstance(error.code, UserErrorCode):
                with suppress(ServiceError):
                    await self.store.remove(recording.entry)
            raise
        await self.store.write(replace(recording.entry, completed=True))

    async def browse(self, wanted: AuditFilter, first: int, after: str | None) -> Page[AuditEntry]:
        """Return a page of the log, newest first."""
        check_list_size(self.settings, first)
        if after is not None and not _ENTRY_ID.fullmatch(after):
            raise invalid("after", "bad_cursor")
        routine = wanted.routine
        if routine is None and wanted.action:
            routine = wanted.action.is_routine
        is_narrowed = wanted != AuditFilter(routine=wanted.routine)
        count = _MOST_READ_FOR_A_PAGE if is_narrowed else first
        page = await self.store.newest_first(after, count, routine)
        found = list(filter(wanted.allows, page.items))
        return Page(found[:first], found[first - 1].id if len(found) > first else page.next_cursor)

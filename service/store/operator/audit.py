"""The audit log. Routine entries have a key of their own, so that they crowd out no others."""

from contextlib import suppress

from service.model.operator.audit import AuditEntry
from service.model.paging import Page
from service.store import keys
from service.store.redis import codec
from service.store.redis.clock import Clock
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

MAX_ROUTINE_ENTRIES = 100_000

_WRITE = load_script(__file__, "audit_write")


class AuditStore:
    def __init__(self, connection: Connection, clock: Clock, lifetime_ms: int) -> None:
        self._connection = connection
        self._clock = clock
        self._lifetime_ms = lifetime_ms

    async def write(self, entry: AuditEntry) -> None:
        """Store an entry, in place of any other with its id."""
        await self._replace(entry, codec.encode("audit", entry))

    async def remove(self, entry: AuditEntry) -> None:
        await self._replace(entry, b"")

    async def newest_first(
        self, before_id: str | None, count: int, routine: bool | None = None
    ) -> Page[AuditEntry]:
        """Return a page of the routine entries, of the others, or with None of both."""
        start = f"({before_id}" if before_id else "+"
        end = f"[{max(0, self._clock.now() - self._lifetime_ms):014}"
        members: list[bytes] = []
        for key in map(_key, (False, True) if routine is None else (routine,)):
            members += await self._connection.call(
                "ZRANGE", key, start, end, "BYLEX", "REV", "LIMIT", 0, count + 1
            )
        rows = [member.split(b" ", 1) for member in sorted(members, reverse=True)[:count]]
        entries = []
        for _, stored in rows:
            with suppress(codec.UnknownRecordError):
                entries.append(codec.decode(stored, "audit", AuditEntry))
        return Page(entries, rows[-1][0].decode() if len(members) > count else None)

    async def _replace(self, entry: AuditEntry, stored: bytes) -> None:
        is_routine = entry.action.is_routine
        most = MAX_ROUTINE_ENTRIES if is_routine else 0
        await self._connection.run(
            _WRITE, [_key(is_routine)], [entry.id, stored, self._lifetime_ms, most]
        )


def _key(is_routine: bool) -> str:
    return keys.operator("audit:routine" if is_routine else "audit")

from service.model.operator.audit import AuditAction, AuditEntry
from service.store import keys
from service.store.operator import audit
from service.store.operator.audit import AuditStore
from service.store.redis.clock import Clock
from tests.support.connections import connected
from tests.support.redis_server import RedisServer

HOUR_MS = 3_600_000


async def test_routine_entries_crowd_out_only_each_other_and_old_ones_lapse(monkeypatch):
    monkeypatch.setattr(audit, "MAX_ROUTINE_ENTRIES", 3)
    with RedisServer() as redis:
        async with connected(redis.url) as connection:
            clock = Clock(connection)
            store, now = AuditStore(connection, clock, HOUR_MS), clock.now()
            written = [(AuditAction.ERASE, now - 2 * HOUR_MS), (AuditAction.BAN, now - 100)]
            written += [(AuditAction.SIGN_IN, now - age) for age in range(10, 0, -1)]
            entries = [AuditEntry(f"{at:014}-{0:012}", at, action, "key") for action, at in written]
            for entry in (*entries, entries[-1]):
                await store.write(entry)

            page = await store.newest_first(None, 3)
            assert page.items == entries[:-4:-1]
            assert (await store.newest_first(page.next_cursor, 3)).items == [entries[1]]
        assert redis.command("ZCARD", keys.operator("audit")) == 1
        assert 0 < redis.command("PTTL", keys.operator("audit")) <= HOUR_MS

"""Walks all the keys of one kind, on every primary. That also finds what no index lists."""

import re

from service.model.errors import invalid
from service.model.paging import Page
from service.store.redis.connection import Connection

KEYS_PER_STEP = 1000

# The number of a primary, and SCAN's cursor on it.
_CURSOR = re.compile(r"([0-9]{1,4})-([0-9]{1,20})")


async def scan_step(connection: Connection, pattern: str, cursor: str | None) -> Page[str]:
    """Return the matching keys among the next thousand or so. A key may come more than once."""
    primaries = await connection.key_on_each_primary()
    parts = _CURSOR.fullmatch("0-0" if cursor is None else cursor)
    if parts is None or int(parts[1]) >= len(primaries) or int(parts[2]) >= 2**64:
        raise invalid("after", "bad_cursor")
    primary = int(parts[1])
    place, found = await connection.call_beside(
        primaries[primary], "SCAN", parts[2], "MATCH", pattern, "COUNT", KEYS_PER_STEP
    )
    primary += place == b"0"
    next_cursor = f"{primary}-{int(place)}" if primary < len(primaries) else None
    return Page([key.decode() for key in found], next_cursor)

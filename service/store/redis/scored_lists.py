"""Reads the sorted sets in which no two members share a score, so that a score is a cursor."""

from service.model.paging import Page, parse_number_cursor
from service.store.redis.connection import Connection


async def newest_first(
    connection: Connection, key: str, before: int | None = None, count: int = -1
) -> list[tuple[str, int]]:
    """Return the members below a score, each with its own, the highest first."""
    start = "+inf" if before is None else f"({before}"
    flat = await connection.call(
        "ZRANGE", key, start, "-inf", "BYSCORE", "REV", "LIMIT", 0, count, "WITHSCORES"
    )
    return with_scores(flat)


def with_scores(flat: list[bytes]) -> list[tuple[str, int]]:
    """Return Redis's reply to WITHSCORES as pairs."""
    return [
        (member.decode(), int(float(score)))
        for member, score in zip(flat[::2], flat[1::2], strict=True)
    ]


async def page_of(
    connection: Connection, key: str, first: int, after: str | None
) -> Page[tuple[str, int]]:
    """Return a page of members with their scores, the highest first."""
    found = await newest_first(connection, key, parse_number_cursor(after), first + 1)
    return Page(found[:first], str(found[first - 1][1]) if len(found) > first else None)

"""Slow work waits in the line of the player who caused it."""

import asyncio

import pytest

from ai.levels import Level
from service.model.settings import Settings
from service.model.work import DEFAULT_LINES, Lane, Line, WorkKind
from service.process.wiring import open_service
from service.store import keys
from tests.support.in_process import open_table, signed_in
from tests.support.redis_server import RedisServer

ANA, BEA = (Line.of(Lane.REVIEWS, "kumbha", name) for name in ("ana", "bea"))
SPARE = Line(Lane.SPARE, "kumbha")


@pytest.fixture
async def service(monkeypatch):
    monkeypatch.setattr(keys, "partition_of", lambda _: 0)
    with RedisServer() as redis:
        async with open_service(Settings(), redis.url) as opened:
            yield opened


async def look(service, places=(), lease_ms=60_000):
    return await service.work.look(0, 8, lease_ms, dict(places))


def subjects(found):
    return [claim.table_id for claim in found.claims]


async def test_quick_work_passes_any_line_and_a_line_is_served_oldest_first(service):
    for number in range(30):
        await service.work.add(f"a{number}", WorkKind.REVIEW, at=100 - number, line=ANA)
    await service.work.add("b", WorkKind.REVIEW, line=BEA)
    await service.work.add("rating", WorkKind.RATE)
    found = await look(service)
    assert subjects(found) == ["rating"]
    assert (found.lines[ANA], found.lines[BEA].length) == ((71, 30), 1)
    assert found.soonest == found.claims[0].lease_end
    assert subjects(await look(service, {BEA: 5})) == ["b"]
    assert subjects(await look(service, {ANA: 2})) == ["a29", "a28"]
    assert [work.due_at for work in await service.work.of_table("a0")] == [100]


async def test_work_keeps_its_line_and_its_place_between_stretches_and_leaves_nothing(service):
    for subject, at in ("first", 1), ("second", 2):
        await service.work.add(subject, WorkKind.REVIEW, at=at, line=ANA)
    await service.work.defer((await look(service, {ANA: 1})).claims[0], 0)
    assert subjects(await look(service, {ANA: 2}, lease_ms=0)) == ["first", "second"]
    for claim in (await look(service, {ANA: 2})).claims:
        await service.work.finish(claim)
    assert await service.connection.call("KEYS", "*:work:*") == []


async def test_a_commit_names_the_line_and_voids_what_waits_there(service):
    host = await signed_in(service)
    table = await open_table(host, bots=(Level.RANDOM,) * 2)
    line = Line.of(Lane.BOTS_ALONE, "kumbha", table.host.id)
    assert list((await look(service)).lines) == [line]
    await service.connection.call("ZREM", keys.work(0)[0], f"{table.id}:move")
    found = await look(service, {line: 1})
    assert (found.claims, found.lines) == ([], {})


async def test_spare_work_joins_the_line_of_a_player_who_asks_and_never_the_reverse(service):
    await service.work.add("t", WorkKind.REVIEW, line=SPARE)
    await look(service)
    for line in (ANA, SPARE):
        await service.work.add("t", WorkKind.REVIEW, line=line)
    assert subjects(await look(service, {ANA: 1})) == ["t"]
    assert subjects(await look(service, {SPARE: 1})) == []


async def test_waiting_reviews_count_as_overdue_but_spare_work_and_webhooks_do_not(service):
    await service.work.add("s", WorkKind.REVIEW, at=1, line=SPARE)
    await service.work.add("w", WorkKind.NOTIFY, at=1)
    await look(service)
    assert await service.work.backlog() == (0, 0)
    await service.work.add("a", WorkKind.REVIEW, line=ANA)
    await look(service)
    await asyncio.sleep(0.05)
    assert 40 < (await service.work.backlog()).oldest_due_ms < 60_000


async def test_work_that_release_1_1_queued_is_claimed_and_ended(service):
    due = keys.work(0)[0]
    await service.connection.call("ZADD", due, 999.5, "t:move", 1000, "t:review", 1000, "t:notify")
    found = await look(service, dict.fromkeys(DEFAULT_LINES.values(), 1))
    assert {claim.kind for claim in found.claims} == {"move", "review", "notify"}
    for claim in found.claims:
        await service.work.finish(claim)
    assert await service.connection.call("ZCARD", due) == 0

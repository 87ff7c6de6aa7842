"""Counts the tables whose games are being played."""

import asyncio

from service.model.work import WorkKind
from service.store import keys
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

_COUNT = load_script(__file__, "running_count", batched=True)


async def count_running_tables(connection: Connection) -> int:
    suffix = keys.work_member("", WorkKind.ABANDON)
    counts = await asyncio.gather(
        *(
            connection.run(_COUNT, [keys.running(p), *keys.work(p)], [suffix])
            for p in range(keys.PARTITIONS)
        )
    )
    return sum(counts)

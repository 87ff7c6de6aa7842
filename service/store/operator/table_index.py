"""Lists every table, private ones too, for the operator. Readers check each entry's table.

Each partition has its own lists, which the commit that opens or ends a table keeps up to date.
"""

import asyncio
import operator
from collections.abc import Iterable
from enum import StrEnum
from functools import partial
from itertools import chain
from typing import NamedTuple, Self

from service.model.tables.table import Status, Table
from service.store import keys
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

_READ = load_script(__file__, "table_index_read", batched=True)
_ADD = load_script(__file__, "table_index_add")
_SPARE_ENTRIES = 3


class Shelf(StrEnum):
    """One of a partition's lists of tables."""

    OPEN = "open"
    FINISHED = "finished"
    ABANDONED = "abandoned"
    # The queue's own list of parked work, by the time at which it was parked.
    PARKED = "parked"

    @classmethod
    def of(cls, status: Status) -> Self:
        return cls(cls.OPEN if status in (Status.WAITING, Status.PLAYING) else status.value)


class Place(NamedTuple):
    """An entry's place in order of time."""

    at: int
    # A table's id. For parked work, a colon and the work's kind follow.
    member: str

    @classmethod
    def of(cls, table: Table) -> Self:
        return cls(table.ended_at or table.created_at, table.id)

    @property
    def table_id(self) -> str:
        return self.member.partition(":")[0]


class IndexEntry(NamedTuple):
    place: Place
    shelf: Shelf


def shelf_key(shelf: Shelf, partition: int) -> str:
    return keys.work(partition)[2] if shelf is Shelf.PARKED else keys.table_index(partition, shelf)


def index_keys(partition: int) -> list[str]:
    """Return a partition's three lists of tables, and then that of ended tables by their expiry."""
    names = (Shelf.OPEN, Shelf.FINISHED, Shelf.ABANDONED, "expiring")
    return [keys.table_index(partition, name) for name in names]


class TableIndex:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def read(
        self, shelves: Iterable[Shelf], after: Place | None, count: int, *, newest_first: bool
    ) -> list[IndexEntry]:
        """Return the next `count` entries of these shelves, over all partitions."""
        read = partial(self._read_partition, list(shelves), after, newest_first)
        # Tables spread evenly, so each partition is first asked for little more than its share.
        share = min(count, _SPARE_ENTRIES + 2 * count // keys.PARTITIONS)
        found = await asyncio.gather(*(read(each, share) for each in range(keys.PARTITIONS)))
        first = set(sorted(chain(*found), reverse=newest_first)[:count])
        spent = [n for n, own in enumerate(found) if len(own) == share and own[-1] in first]
        longer = await asyncio.gather(*(read(each, count) for each in spent))
        return sorted(first.union(*longer), reverse=newest_first)[:count]

    async def _read_partition(
        self, shelves: list[Shelf], after: Place | None, newest_first: bool, number: int, count: int
    ) -> list[IndexEntry]:
        start = after.at if after else "+inf" if newest_first else "-inf"
        names = [shelf_key(shelf, number) for shelf in shelves]
        reply = await self._connection.run(_READ, names, [start, count, int(newest_first)])
        entries = (IndexEntry(Place(at, member.decode()), shelves[n]) for n, member, at in reply)
        follows = operator.lt if newest_first else operator.gt
        unread = (entry for entry in entries if after is None or follows(entry.place, after))
        return sorted(unread, reverse=newest_first)[:count]

    async def add(self, table: Table) -> None:
        """Bring a table's entry up to date, where no commit of this release has done so."""
        partition = keys.partition_of(table.id)
        shelf, expiring = shelf_key(Shelf.of(table.status), partition), index_keys(partition)[-1]
        arguments = (table.id, Place.of(table).at, int(not table.is_open))
        await self._connection.run(_ADD, [keys.table(table.id), shelf, expiring], arguments)

    async def drop_from_open(self, table_id: str) -> None:
        key = shelf_key(Shelf.OPEN, keys.partition_of(table_id))
        await self._connection.call("ZREM", key, table_id)

"""Reviews, which are fields of their table's hash and so expire with it."""

from service.model.review import Review
from service.model.tables.table import Table
from service.model.work import Line, WorkKind
from service.store import keys
from service.store.redis import codec
from service.store.redis.codec import Stored
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script
from service.store.work.queue import WorkStore

_ASK = load_script(__file__, "review_ask")
_SAVE = load_script(__file__, "review_save")


class ReviewStore:
    def __init__(self, connection: Connection, work: WorkStore) -> None:
        self._connection = connection
        self._work = work

    async def find(self, table: Table, seat: int) -> Review | None:
        """Return a seat's review as far as it has come, or None if nobody has asked for it."""
        data = await self._connection.call("HGET", keys.table(table.id), _field(seat))
        return _read(data).value if data else None

    async def unfinished(self, table: Table) -> dict[int, Stored[Review]]:
        """Return, by seat, the reviews that were asked for and are not complete."""
        fields = map(_field, range(len(table.seats)))
        found = await self._connection.call("HMGET", keys.table(table.id), *fields)
        asked = {seat: _read(data) for seat, data in enumerate(found) if data}
        return {seat: review for seat, review in asked.items() if not review.value.is_complete}

    async def ask(self, table: Table, seat: int, line: Line | None = None) -> None:
        """Have the workers review a seat. Asking again loses none of their work."""
        blank = codec.encode("review", Review())
        await self._connection.run(_ASK, [keys.table(table.id)], [_field(seat), blank])
        await self._work.add(table.id, WorkKind.REVIEW, line=line)

    async def advance(
        self, table: Table, seat: int, old: Stored[Review], new: Review
    ) -> Stored[Review] | None:
        """Replace a review and return it as stored, or None if `old` is out of date."""
        data = codec.encode("review", new)
        is_saved = await self._connection.run(
            _SAVE, [keys.table(table.id)], [_field(seat), old.data, data]
        )
        return Stored(new, data) if is_saved else None


def _field(seat: int) -> str:
    return f"review:{seat}"


def _read(data: bytes) -> Stored[Review]:
    return Stored(codec.decode(data, "review", Review), data)

"""Each seat's latest hint, which is kept in its table's hash."""

from service.model.tables.table import Table
from service.model.work import Lane, Line, Suggestion, WorkKind
from service.store import keys
from service.store.redis import codec
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

_ASK = load_script(__file__, "hint_ask")
_SAVE = load_script(__file__, "hint_save")


class HintStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def ask(self, table: Table, seat: int, player_id: str) -> list[Suggestion] | None:
        """Return the seat's hint for the position, or ask the workers for it and return None."""
        member = keys.work_member(table.id, WorkKind.HINT)
        partition, line = keys.partition_of(table.id), Line.of(Lane.LIVE, table.game, player_id)
        stored = await self._connection.run(
            _ASK,
            [keys.table(table.id), *keys.work(partition), keys.work_causes(partition)],
            [seat, table.move_count, member, keys.WORK_CHANNEL, partition, line.name],
        )
        return codec.decode(stored, "hint", list[Suggestion]) if stored else None

    async def wanted(self, table: Table) -> list[int]:
        """Return the seats that have asked for a hint in this position, and still wait for it."""
        seats = [seat for seat in table.turn.seats if table.must_decide(seat)]
        if not seats:
            return []
        fields = (f"hint_{name}:{seat}" for seat in seats for name in ("asked", "after"))
        counts = await self._connection.call("HMGET", keys.table(table.id), *fields)
        now = str(table.move_count).encode()
        return [
            seat
            for seat, asked, answered in zip(seats, counts[::2], counts[1::2], strict=True)
            if asked == now != answered
        ]

    async def save(self, table: Table, seat: int, suggestions: list[Suggestion]) -> None:
        await self._connection.run(
            _SAVE,
            [keys.table(table.id)],
            [seat, table.move_count, codec.encode("hint", suggestions)],
        )

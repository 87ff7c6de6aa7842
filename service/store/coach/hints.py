"""Each table's latest hint, which is a field of its hash."""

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

    async def ask(self, table: Table, player_id: str) -> list[Suggestion] | None:
        """Return the hint for the table's position, or ask the workers for it and return None."""
        member = keys.work_member(table.id, WorkKind.HINT)
        partition, line = keys.partition_of(table.id), Line.of(Lane.LIVE, table.game, player_id)
        stored = await self._connection.run(
            _ASK,
            [keys.table(table.id), *keys.work(partition), keys.work_causes(partition)],
            [table.move_count, member, keys.WORK_CHANNEL, partition, line.name],
        )
        return codec.decode(stored, "hint", list[Suggestion]) if stored else None

    async def save(self, table: Table, suggestions: list[Suggestion]) -> None:
        await self._connection.run(
            _SAVE,
            [keys.table(table.id)],
            [table.move_count, codec.encode("hint", suggestions)],
        )

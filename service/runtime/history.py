"""Past positions. None is stored: each is played again from the seed when someone asks."""

from typing import Any

from cachetools import LRUCache

from engine.dealer import seed_from_text
from engine.replay import Replay
from service.model.tables.table import Table
from service.pacing import give_way
from service.store.tables.table_store import TableStore

_POSITIONS_KEPT = 20_000


class _Replay:
    def __init__(self, table: Table) -> None:
        seed = seed_from_text(table.seed)
        self.game = Replay(table.rules, len(table.seats), table.options, seed)
        self.states = [self.game.step.state]
        # The moves that it has played, and those that callers are still playing.
        self.notations: list[str] = []


class History:
    def __init__(self, tables: TableStore) -> None:
        self._tables = tables
        self._replays: LRUCache[tuple[str, str], _Replay] = LRUCache(
            _POSITIONS_KEPT, getsizeof=lambda replay: 1 + len(replay.notations)
        )

    async def states(self, table: Table) -> list[Any]:
        """Return the table's state at the start and after each move.

        Callers who ask together share one replay. Whichever is running plays its next move, so
        none waits for another that has been slowed.
        """
        notations = [move.notation for move in await self._tables.moves(table, 0, table.move_count)]
        key = (table.id, table.seed)
        replay = self._replays.get(key)
        # A failover may have undone moves that it remembers.
        if replay is None or any(a != b for a, b in zip(replay.notations, notations, strict=False)):
            replay = _Replay(table)
        if len(notations) > len(replay.notations):
            replay.notations = notations
        self._replays[key] = replay
        states = replay.states
        while len(states) <= table.move_count:
            move = table.rules.parse_move(notations[len(states) - 1])
            states.append(replay.game.play(move).state)
            await give_way()
        return states[: table.move_count + 1]

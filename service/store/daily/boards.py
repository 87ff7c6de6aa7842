"""Each day's standings: one sorted set for people, and one for programs."""

from typing import NamedTuple

from service.model.daily import Score, forgotten_at
from service.store import keys
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

_PLACE = load_script(__file__, "board_place")
# More thousandths than any try's losses add up to.
_LOSS_RANGE = 10**9


class DayBoard(NamedTuple):
    game: str
    day: int
    of_programs: bool = False

    @property
    def key(self) -> str:
        return keys.daily(self.game, self.day, "programs" if self.of_programs else "people")


class BoardStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def place(self, board: DayBoard, player_id: str, score: Score) -> None:
        """Put a player on a board, and take them off the day's other one."""
        other = board._replace(of_programs=not board.of_programs)
        arguments = (player_id, _order(score), forgotten_at(board.day))
        await self._connection.run(_PLACE, [board.key, other.key], arguments)

    async def remove(self, game: str, day: int, player_id: str) -> None:
        for of_programs in (False, True):
            await self._connection.call("ZREM", DayBoard(game, day, of_programs).key, player_id)

    async def leaders(self, board: DayBoard, offset: int, count: int) -> list[str]:
        members = await self._connection.call("ZRANGE", board.key, offset, offset + count - 1)
        return [member.decode() for member in members]

    async def rank_of(self, board: DayBoard, score: Score) -> int:
        ahead = await self._connection.call("ZCOUNT", board.key, "-inf", f"({_order(score)}")
        return 1 + int(ahead)

    async def size(self, board: DayBoard) -> int:
        return int(await self._connection.call("ZCARD", board.key))


def _order(score: Score) -> int:
    """Return a number that is lower for more points and, among equals, for a smaller loss."""
    return round(1000 * score.loss) - round(10 * score.points) * _LOSS_RANGE

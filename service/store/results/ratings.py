"""Ratings and leaderboards. A game's keys share a slot, so one script updates a whole table."""

from collections.abc import Mapping, Sequence

from service.model.players.player import Board, Rating, RatingChange
from service.model.tables.table import Table
from service.store import keys
from service.store.redis import codec
from service.store.redis.codec import Stored
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

_APPLY = load_script(__file__, "ratings_apply")
_MOVE = load_script(__file__, "ratings_move")


class RatingStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def read(self, game: str, player_ids: Sequence[str]) -> list[Stored[Rating] | None]:
        """Return each player's rating, or None if they have none."""
        if not player_ids:
            return []
        stored = await self._connection.call("HMGET", keys.ratings(game), *player_ids)
        return [
            Stored(codec.decode(data, "rating", Rating), data) if data else None for data in stored
        ]

    async def apply(
        self,
        table: Table,
        updates: Mapping[str, tuple[Stored[Rating] | None, Rating]],
        changes: tuple[RatingChange, ...],
        remember_ms: int,
    ) -> tuple[RatingChange, ...] | None:
        """Store a table's new ratings, once, and return the changes that the table made.

        `updates` holds each player's rating as it was read, and the new one. If any has moved
        meanwhile, nothing is stored and the result is None.
        """
        key = keys.ratings(table.game)
        arguments: list[bytes | str | int] = [codec.encode("rating_changes", changes), remember_ms]
        programs = {person.id for person in table.players if person.is_program}
        for player_id, (old, new) in updates.items():
            as_read = old.data if old else b""
            record = codec.rewrite("rating", old, new)
            flags = int(new.established), int(player_id in programs)
            arguments += [player_id, as_read, record, new.points, *flags]
        stored = await self._connection.run(
            _APPLY, [key, *_boards(table.game), f"{key}:applied:{table.id}"], arguments
        )
        return codec.decode(stored, "rating_changes", tuple[RatingChange, ...]) if stored else None

    async def leaders(self, board: Board, offset: int, count: int) -> list[str]:
        last = offset + count - 1
        members = await self._connection.call("ZRANGE", _key(board), offset, last, "REV")
        return [member.decode() for member in members]

    async def rank_of(self, board: Board, rating: Rating) -> int:
        above = await self._connection.call("ZCOUNT", _key(board), f"({rating.points}", "+inf")
        return 1 + int(above)

    async def unlist(self, board: Board, player_id: str) -> None:
        await self._connection.call("ZREM", _key(board), player_id)

    async def move_to_programs(self, game: str, player_id: str) -> None:
        """Take a player off the people's leaderboards, and put them on the programs'."""
        await self._connection.run(_MOVE, _boards(game), [player_id])

    async def forget(self, game: str, player_id: str) -> None:
        await self._connection.call("HDEL", keys.ratings(game), player_id)
        for key in _boards(game):
            await self._connection.call("ZREM", key, player_id)


def _key(board: Board) -> str:
    name = "established" if board.established_only else "board"
    return f"{keys.ratings(board.game)}:{name}{':programs' if board.of_programs else ''}"


def _boards(game: str) -> list[str]:
    """Return the keys of the people's two leaderboards, and then of the programs' two."""
    return [
        _key(Board(game, established_only, of_programs))
        for of_programs in (False, True)
        for established_only in (False, True)
    ]

"""Ratings and leaderboards. A game's keys share a slot, so one script updates a whole table."""

from collections.abc import Mapping, Sequence

from service.model.players.player import Board, Person, Rating, RatingChange
from service.model.tables.table import Table
from service.store import keys
from service.store.redis import codec
from service.store.redis.codec import Stored
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

_APPLY = load_script(__file__, "ratings_apply")
_MOVE = load_script(__file__, "ratings_move")
_REMOVE = load_script(__file__, "ratings_remove")
_RESTORE = load_script(__file__, "ratings_restore")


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
            _APPLY, [*_all_keys(table.game), f"{key}:applied:{table.id}"], arguments
        )
        return codec.decode(stored, "rating_changes", tuple[RatingChange, ...]) if stored else None

    async def leaders(self, board: Board, offset: int, count: int) -> list[tuple[str, int]]:
        """Return the id and the rank of each player on a stretch of a leaderboard, best first."""
        last = offset + count - 1
        flat = await self._connection.call("ZRANGE", _key(board), offset, last, "REV", "WITHSCORES")
        if not flat:
            return []
        points = [int(float(each)) for each in flat[1::2]]
        # Only the first players can have equals on an earlier page.
        ranks = {points[0]: await self.rank_of(board, points[0])}
        return [
            (member.decode(), ranks.setdefault(own, place))
            for place, (member, own) in enumerate(zip(flat[::2], points, strict=True), offset + 1)
        ]

    async def rank_of(self, board: Board, points: int) -> int:
        return 1 + int(await self._connection.call("ZCOUNT", _key(board), f"({points}", "+inf"))

    async def withhold(self, game: str, player_id: str) -> None:
        """Keep a player off the leaderboards until `restore`. Their rating may still change."""
        await self._connection.run(_REMOVE, _all_keys(game), [player_id, 1])

    async def is_withheld(self, game: str, player_id: str) -> bool:
        return bool(await self._connection.call("SISMEMBER", _withheld(game), player_id))

    async def restore(self, game: str, person: Person) -> None:
        """Give a withheld player their places on the leaderboards again."""
        is_done = False
        while not is_done:
            (stored,) = await self.read(game, [person.id])
            rating, as_read = stored or (Rating(), b"")
            flags = int(rating.established), int(person.is_program)
            is_done = await self._connection.run(
                _RESTORE, _all_keys(game), [person.id, as_read, rating.points, *flags]
            )

    async def move_to_programs(self, game: str, player_id: str) -> None:
        """Take a player off the people's leaderboards, and put them on the programs'."""
        await self._connection.run(_MOVE, _boards(game), [player_id])

    async def forget(self, game: str, player_id: str) -> None:
        """Delete a player's rating, with their places on the leaderboards."""
        await self._connection.run(_REMOVE, _all_keys(game), [player_id, 0])

    async def erase(self, game: str, player_id: str) -> None:
        await self.forget(game, player_id)
        await self._connection.call("SREM", _withheld(game), player_id)


def _all_keys(game: str) -> list[str]:
    return [keys.ratings(game), *_boards(game), _withheld(game)]


def _withheld(game: str) -> str:
    return f"{keys.ratings(game)}:withheld"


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

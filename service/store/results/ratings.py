"""Ratings and leaderboards. A game's keys share a slot, so one script updates a whole table.

A ladder is one set of ratings with its four leaderboards: the lasting one, or a season's.
"""

import asyncio
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from service.model.players.player import Board, Person, Rating, RatingChange
from service.model.tables.table import Table
from service.store import keys
from service.store.redis import codec
from service.store.redis.codec import Stored
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script
from service.store.results.seasons import SeasonStore

_APPLY = load_script(__file__, "ratings_apply")
_MOVE = load_script(__file__, "ratings_move")
_REMOVE = load_script(__file__, "ratings_remove")
_RESTORE = load_script(__file__, "ratings_restore")


class RatingUpdate(NamedTuple):
    season: int | None
    person: Person
    as_read: Stored[Rating] | None
    new: Rating


class RatingStore:
    def __init__(self, connection: Connection, seasons: SeasonStore) -> None:
        self._connection = connection
        self._seasons = seasons

    async def read(
        self, game: str, player_ids: Sequence[str], season: int | None = None
    ) -> list[Stored[Rating] | None]:
        """Return each player's rating, or None if they have none."""
        if not player_ids:
            return []
        stored = await self._connection.call("HMGET", _ratings(game, season), *player_ids)
        return [
            Stored(codec.decode(data, "rating", Rating), data) if data else None for data in stored
        ]

    async def read_all(self, game: str, player_id: str) -> dict[int | None, Stored[Rating] | None]:
        """Return a player's rating on each ladder, by season."""
        seasons = await self._every_season()
        found = await asyncio.gather(*(self.read(game, [player_id], each) for each in seasons))
        return {season: stored for season, (stored,) in zip(seasons, found, strict=True)}

    async def apply(
        self,
        table: Table,
        updates: Sequence[RatingUpdate],
        changes: tuple[RatingChange, ...],
        remember_ms: int,
    ) -> tuple[RatingChange, ...] | None:
        """Store a table's new ratings, once, and return the changes that the table made.

        If any rating has moved since it was read, nothing is stored and the result is None.
        """
        seasons = list(dict.fromkeys(update.season for update in updates))
        arguments: list[bytes | str | int] = [codec.encode("rating_changes", changes), remember_ms]
        for season, person, old, new in updates:
            records = old.data if old else b"", codec.rewrite("rating", old, new)
            flags = int(new.established), int(person.is_program)
            arguments += [seasons.index(season), person.id, *records, new.points, *flags]
        applied = f"{keys.ratings(table.game)}:applied:{table.id}"
        stored = await self._connection.run(
            _APPLY, [applied, *_ladder_keys(table.game, seasons)], arguments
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

    async def leaders_among(
        self, board: Board, player_ids: Sequence[str], offset: int, count: int
    ) -> list[tuple[str, int]]:
        """Work as `leaders` does, but pass over all other players. The ranks stay the board's."""
        if not player_ids:
            return []
        scores = await self._connection.call("ZMSCORE", _key(board), *player_ids)
        listed = zip(scores, player_ids, strict=True)
        found = {(int(float(score)), each) for score, each in listed if score is not None}
        shown = sorted(found, reverse=True)[offset : offset + count]
        ranks = await asyncio.gather(*(self.rank_of(board, points) for points, _ in shown))
        return [(player_id, rank) for (_, player_id), rank in zip(shown, ranks, strict=True)]

    async def offset_of(self, board: Board, player_id: str) -> int | None:
        """Return how many players a leaderboard lists before this one, if it lists them."""
        offset: int | None = await self._connection.call("ZREVRANK", _key(board), player_id)
        return offset

    async def rank_of(self, board: Board, points: int) -> int:
        return 1 + int(await self._connection.call("ZCOUNT", _key(board), f"({points}", "+inf"))

    async def withhold(self, game: str, player_id: str) -> None:
        """Keep a player off the leaderboards until `restore`. Their rating may still change."""
        await self._connection.run(_REMOVE, await self._all_keys(game), [player_id, 1])

    async def is_withheld(self, game: str, player_id: str) -> bool:
        return bool(await self._connection.call("SISMEMBER", _withheld(game), player_id))

    async def restore(self, game: str, person: Person) -> None:
        """Give a withheld player their places on the leaderboards again."""
        is_done = False
        while not is_done:
            ratings = await self.read_all(game, person.id)
            arguments: list[bytes | str | int] = [person.id, int(person.is_program)]
            for rating, as_read in (stored or (Rating(), b"") for stored in ratings.values()):
                arguments += [as_read, rating.points, int(rating.established)]
            is_done = await self._connection.run(_RESTORE, _ladder_keys(game, ratings), arguments)

    async def move_to_programs(self, game: str, player_id: str) -> None:
        """Take a player off the people's leaderboards, and put them on the programs'."""
        await self._connection.run(_MOVE, await self._all_keys(game), [player_id])

    async def forget(self, game: str, player_id: str) -> None:
        """Delete a player's ratings, with their places on the leaderboards."""
        await self._connection.run(_REMOVE, await self._all_keys(game), [player_id, 0])

    async def erase(self, game: str, player_id: str) -> None:
        await self.forget(game, player_id)
        await self._connection.call("SREM", _withheld(game), player_id)

    async def _every_season(self) -> list[int | None]:
        return [None, *range(1, await self._seasons.count() + 1)]

    async def _all_keys(self, game: str) -> list[str]:
        return _ladder_keys(game, await self._every_season())


def _ladder_keys(game: str, seasons: Iterable[int | None]) -> list[str]:
    """Return the key of the withheld, and then each ladder's five.

    Those are its ratings, the people's two leaderboards and the programs' two.
    """
    found = [_withheld(game)]
    for season in seasons:
        found.append(_ratings(game, season))
        found += (
            _key(Board(game, established_only, of_programs, season))
            for of_programs in (False, True)
            for established_only in (False, True)
        )
    return found


def _ratings(game: str, season: int | None) -> str:
    return f"{keys.ratings(game)}:season:{season}" if season else keys.ratings(game)


def _withheld(game: str) -> str:
    return f"{keys.ratings(game)}:withheld"


def _key(board: Board) -> str:
    name = "established" if board.established_only else "board"
    return f"{_ratings(board.game, board.season)}:{name}{':programs' if board.of_programs else ''}"

"""The list of seasons, which all games share."""

from itertools import zip_longest

from service.model.seasons import Season, SeasonStart
from service.store import keys
from service.store.redis import codec
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

_PUT = load_script(__file__, "seasons_put")


class SeasonStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def count(self) -> int:
        return int(await self._connection.call("LLEN", keys.SEASONS))

    async def between(self, first: int, last: int) -> list[Season]:
        """Return the seasons with these numbers and all between, oldest first."""
        stored = await self._connection.call("LRANGE", keys.SEASONS, first - 1, last)
        starts = [codec.decode(data, "season", SeasonStart) for data in stored]
        return [
            Season(number, start.name, start.at, following.at if following else None)
            for number, (start, following) in enumerate(zip_longest(starts, starts[1:]), first)
            if number <= last
        ]

    async def number_at(self, instant: int) -> int | None:
        """Return the number of the season that was running then, if one was."""
        for number in range(await self.count(), 0, -1):
            (season,) = await self.between(number, number)
            if season.started_at <= instant:
                return number
        return None

    async def put(self, number: int, name: str | None, now: int) -> None:
        """Start the next season, or rename one that has started."""
        is_done = False
        while not is_done:
            as_read = await self._connection.call("LINDEX", keys.SEASONS, number - 1) or b""
            at = codec.decode(as_read, "season", SeasonStart).at if as_read else now
            record = codec.encode("season", SeasonStart(at, name))
            is_done = await self._connection.run(_PUT, [keys.SEASONS], [number, as_read, record])

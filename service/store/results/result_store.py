"""Each player's finished games and statistics. Both share the player's slot and lifetime."""

from collections.abc import Iterable

import msgspec

from ai.levels import STRENGTH_OF, STRENGTHS, Level, nearest_level
from service.model.catalogue import Catalogue
from service.model.instants import format_instant
from service.model.results import Bookmark, BotTally, Opposition, PlayerResult, Statistics, Tally
from service.store import keys
from service.store.redis import codec
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

_COUNT = load_script(__file__, "results_count")


def place_of(result: PlayerResult) -> str:
    """Return a result's place in order of end time, which also serves as a cursor."""
    return f"{result.ended_at:014}:{result.table_id}"


class ResultStore:
    def __init__(self, connection: Connection, catalogue: Catalogue) -> None:
        self._connection = connection
        self._catalogue = catalogue

    async def count(
        self,
        player_id: str,
        games: Iterable[tuple[PlayerResult, Opposition]],
        bookmark: Bookmark | None = None,
    ) -> None:
        """Count those of the games that are new, in any order. An erased player gets nothing."""
        plan = [
            {
                "entry": f"{place_of(result)}:{result.game}:{result.won:d}",
                "tallies": [f"{result.game}:{name}" for name in _tallies(opposition)],
            }
            for result, opposition in sorted(games, key=lambda game: game[0])
        ]
        stored_bookmark = codec.encode("bookmark", bookmark) if bookmark else b""
        await self._connection.run(
            _COUNT,
            [keys.player(player_id), _finished(player_id), _statistics(player_id)],
            [msgspec.json.encode(plan), stored_bookmark],
        )

    async def bookmark(self, player_id: str) -> Bookmark:
        stored = await self._connection.call("HGET", _statistics(player_id), "bookmark")
        return codec.decode(stored, "bookmark", Bookmark) if stored else Bookmark()

    async def newest_first(
        self, player_id: str, before: str | None, count: int
    ) -> list[PlayerResult]:
        start = f"({before}" if before else "+"
        entries = await self._connection.call(
            "ZRANGE", _finished(player_id), start, "-", "BYLEX", "REV", "LIMIT", 0, count
        )
        parts = (entry.decode().split(":") for entry in entries)
        return [
            PlayerResult(int(at), table_id, game, won == "1") for at, table_id, game, won in parts
        ]

    async def statistics(self, player_id: str) -> list[Statistics]:
        """Return the player's totals at each game of the catalogue, played or not."""
        flat = await self._connection.call("HGETALL", _statistics(player_id))
        fields = dict(zip(flat[::2], flat[1::2], strict=True))
        return [_read_statistics(fields, game.key) for game in self._catalogue]

    async def export(self, player_id: str) -> object:
        return {
            "statistics": [each for each in await self.statistics(player_id) if each.played],
            "finishedGames": [
                {"tableId": table_id, "game": game, "endedAt": format_instant(at), "won": won}
                for at, table_id, game, won in await self.newest_first(player_id, None, -1)
            ],
        }

    async def erase(self, player_id: str) -> None:
        await self._connection.call("DEL", _finished(player_id), _statistics(player_id))


def _finished(player_id: str) -> str:
    return f"{keys.player(player_id)}:finished"


def _statistics(player_id: str) -> str:
    return f"{keys.player(player_id)}:statistics"


def _tallies(opposition: Opposition) -> list[str]:
    """Return the names of the tallies in which a game counts. Readers pass over unknown ones."""
    opponents = ["people"] * opposition.has_people + [f"bot:{kind}" for kind in opposition.bots]
    return ["all", *(opponents or ["solo"])]


def _read_statistics(fields: dict[bytes, bytes], game: str) -> Statistics:
    def number(name: str) -> int:
        return int(fields.get(f"{game}:{name}".encode(), 0))

    def tally(name: str) -> tuple[int, int]:
        return number(f"{name}:played"), number(f"{name}:won")

    bots = [BotTally(*tally(f"bot:{level}"), level) for level in Level]
    bots += (BotTally(*tally(f"bot:{each}"), nearest_level(each), each) for each in STRENGTHS)
    bots.sort(key=lambda bot: bot.strength or STRENGTH_OF[bot.level])
    return Statistics(
        *tally("all"),
        game=game,
        current_streak=number("streak:current"),
        best_streak=number("streak:best"),
        solo=Tally(*tally("solo")),
        against_people=Tally(*tally("people")),
        against_bots=[bot for bot in bots if bot.played],
    )

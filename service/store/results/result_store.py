"""Each player's finished games and statistics. Both share the player's slot and lifetime."""

import re
from collections.abc import Iterable

import msgspec

from ai.levels import STRENGTH_OF, STRENGTHS, Level, nearest_level
from service.model.catalogue import Catalogue
from service.model.instants import format_instant
from service.model.results import Bookmark, BotTally, Particulars, PlayerResult, Statistics, Tally
from service.model.tables.outcome import Verdict
from service.store import keys
from service.store.redis import codec
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

_COUNT = load_script(__file__, "results_count")
_BATCH = 2000
# In the order of the digits that stand for them in a player's list.
_VERDICTS = (Verdict.LOST, Verdict.WON, Verdict.DRAWN)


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
        games: Iterable[tuple[PlayerResult, Particulars]],
        bookmark: Bookmark | None = None,
    ) -> None:
        """Count those of the games that are new, in any order. An erased player gets nothing."""
        plan = [
            {
                "place": place_of(result),
                "entry": _entry(result, particulars),
                "tallies": [f"{result.game}:{name}" for name in _tallies(particulars)],
                "payoff": particulars.payoff,
            }
            for result, particulars in sorted(games, key=lambda game: game[0])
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
        self, player_id: str, before: str | None, count: int, game: str | None = None
    ) -> list[PlayerResult]:
        """Return the results before a place, of one game if it is given. -1 counts them all."""
        found: list[bytes] = []
        start, mark = f"({before}".encode() if before else b"+", f":{game}:" if game else ""
        size = count
        while True:
            entries = await self._between(player_id, start, b"-", size)
            found += (entry for entry in entries if mark.encode() in entry)
            if len(found) >= count or len(entries) < size:
                return [*map(_result, found if count < 0 else found[:count])]
            start, size = b"(" + entries[-1], _BATCH

    async def games_ended(self, player_id: str, since: int, until: int) -> dict[str, str]:
        """Return the game of each table, by its id, that gave the player a result in this time."""
        entries = await self._between(player_id, f"({until + 1:014}", f"[{since:014}", _BATCH)
        return {result.table_id: result.game for result in map(_result, entries)}

    async def _between(
        self, player_id: str, start: str | bytes, end: str | bytes, count: int
    ) -> list[bytes]:
        entries: list[bytes] = await self._connection.call(
            "ZRANGE", _finished(player_id), start, end, "BYLEX", "REV", "LIMIT", 0, count
        )
        return entries

    async def statistics(self, player_id: str) -> list[Statistics]:
        """Return the player's totals at each game of the catalogue, played or not."""
        flat = await self._connection.call("HGETALL", _statistics(player_id))
        fields = dict(zip(flat[::2], flat[1::2], strict=True))
        return [_read_statistics(fields, game.key) for game in self._catalogue]

    async def export(self, player_id: str) -> object:
        return {
            "statistics": [each for each in await self.statistics(player_id) if each.played],
            "finishedGames": [
                {
                    "tableId": table_id,
                    "game": game,
                    "endedAt": format_instant(at),
                    "won": verdict is Verdict.WON,
                    "verdict": verdict,
                }
                for at, table_id, game, verdict in await self.newest_first(player_id, None, -1)
            ],
        }

    async def erase(self, player_id: str) -> None:
        await self._connection.call("DEL", _finished(player_id), _statistics(player_id))


def _finished(player_id: str) -> str:
    return f"{keys.player(player_id)}:finished"


def _statistics(player_id: str) -> str:
    return f"{keys.player(player_id)}:statistics"


def _entry(result: PlayerResult, particulars: Particulars) -> str:
    entry = f"{place_of(result)}:{result.game}:{_VERDICTS.index(result.verdict)}"
    return f"{entry}:people" if particulars.against_people else entry


def _result(entry: bytes) -> PlayerResult:
    at, table_id, game, verdict, *_ = entry.decode().split(":")
    return PlayerResult(int(at), table_id, game, _VERDICTS[int(verdict)])


def _tallies(game: Particulars) -> list[str]:
    """Return the names of the tallies in which a game counts. Readers pass over unknown ones."""
    opponents = ["people"] * game.against_people + [f"bot:{kind}" for kind in game.against_bots]
    unopposed = "cooperative" if game.has_partners else "solo"
    endings = [f"ending:{game.ending}"] if game.ending else []
    return ["all", *(opponents or [unopposed]), *endings]


def _read_statistics(fields: dict[bytes, bytes], game: str) -> Statistics:
    def number(name: str) -> int:
        return int(fields.get(f"{game}:{name}".encode(), 0))

    def tally(name: str) -> tuple[int, int, int]:
        return number(f"{name}:played"), number(f"{name}:won"), number(f"{name}:drawn")

    def is_met(kind: Level | int) -> bool:
        return f"{game}:bot:{kind}:played".encode() in fields

    bots = [BotTally(*tally(f"bot:{level}"), level=level) for level in filter(is_met, Level)]
    bots += (
        BotTally(*tally(f"bot:{each}"), level=nearest_level(each), strength=each)
        for each in filter(is_met, STRENGTHS)
    )
    bots.sort(key=lambda bot: bot.strength or STRENGTH_OF[bot.level])
    ending = re.compile(f"{game}:ending:(.+):played")
    endings = (ending.fullmatch(name.decode()) for name in sorted(fields))
    paid = number("payoff:games")
    return Statistics(
        *tally("all"),
        game=game,
        current_streak=number("streak:current"),
        best_streak=number("streak:best"),
        current_streak_against_people=number("streak:people:current"),
        best_streak_against_people=number("streak:people:best"),
        mean_payoff=float(fields[f"{game}:payoff:total".encode()]) / paid if paid else None,
        solo=Tally(*tally("solo")),
        cooperative=Tally(*tally("cooperative")),
        against_people=Tally(*tally("people")),
        against_bots=bots,
        endings={each[1]: Tally(*tally(f"ending:{each[1]}")) for each in endings if each},
    )

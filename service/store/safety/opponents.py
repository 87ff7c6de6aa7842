"""Whom each player has lately played. Both of a pair list each other, so erasure finds both."""

from service.model.instants import format_instant
from service.model.paging import Page
from service.model.tables.table import Table, days_to_ms
from service.store import keys
from service.store.players.player_store import PlayerStore
from service.store.redis import scored_lists
from service.store.redis.clock import Clock
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

LIFETIME_MS = days_to_ms(90)
# A score is the end of the game and then the opponent's seat, so that it can serve as a cursor.
_SCORES_PER_MS = 100

_ADD = load_script(__file__, "opponents_add")


class OpponentStore:
    def __init__(self, connection: Connection, players: PlayerStore, clock: Clock) -> None:
        self._connection = connection
        self._players = players
        self._clock = clock

    async def note_game(self, table: Table) -> None:
        """List the people of a table that has ended as each other's opponents, if it started."""
        if table.state is None or table.ended_at is None:
            return
        scores = {
            seat.person.id: table.ended_at * _SCORES_PER_MS + index
            for index, seat in enumerate(table.seats)
            if seat.person
        }
        for player_id in scores:
            others = [(str(score), other) for other, score in scores.items() if other != player_id]
            if others:
                await self._connection.run(
                    _ADD,
                    [keys.player(player_id), _key(player_id)],
                    [LIFETIME_MS, _SCORES_PER_MS, *(part for pair in others for part in pair)],
                )
        # An erasure that ran meanwhile may have passed these lists already.
        for player_id in scores if len(scores) > 1 else ():
            if await self._players.find_unless_closed(player_id) is None:
                for other in scores:
                    await self._connection.call("ZREM", _key(other), player_id)

    async def page(self, player_id: str, first: int, after: str | None) -> Page[tuple[str, int]]:
        """Return a page of opponents, each with the end of the latest game, the latest first."""
        page = await scored_lists.page_of(self._connection, _key(player_id), first, after)
        since = self._clock.now() - LIFETIME_MS
        met = [(other, score // _SCORES_PER_MS) for other, score in page.items]
        recent = [(other, at) for other, at in met if at > since]
        return Page(recent, page.next_cursor if recent == met else None)

    async def export(self, player_id: str) -> object:
        return [
            {"playerId": other, "lastPlayedAt": format_instant(score // _SCORES_PER_MS)}
            for other, score in await scored_lists.newest_first(self._connection, _key(player_id))
        ]

    async def erase(self, player_id: str) -> None:
        for other, _ in await scored_lists.newest_first(self._connection, _key(player_id)):
            await self._connection.call("ZREM", _key(other), player_id)
        await self._connection.call("DEL", _key(player_id))


def _key(player_id: str) -> str:
    return f"{keys.player(player_id)}:opponents"

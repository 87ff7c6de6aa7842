"""Each player's tries, and the places on the boards that follow from them."""

from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from service.model.daily import Try, TryStatus, forgotten_at, format_day
from service.store import keys
from service.store.daily.boards import BoardStore, DayBoard
from service.store.players.player_store import IDENTIFIED_LIFETIME_MS, PlayerStore
from service.store.redis import codec
from service.store.redis.clock import Clock
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script
from service.store.safety.bans import BanStore

_SAVE = load_script(__file__, "try_save")
_KIND = "daily_try"
_COMES_AFTER = {
    TryStatus.PLAYING: (),
    TryStatus.REVIEWING: (TryStatus.PLAYING,),
    TryStatus.UNFINISHED: (TryStatus.PLAYING,),
    TryStatus.RANKED: (TryStatus.PLAYING, TryStatus.REVIEWING),
}


@dataclass(frozen=True)
class TryStore:
    connection: Connection
    boards: BoardStore
    players: PlayerStore
    bans: BanStore
    clock: Clock

    async def save(self, player_id: str, reached: Try) -> None:
        """Store a try unless it has come further already, and list it if it has a score."""
        earlier = (
            codec.encode(_KIND, replace(reached, status=status, score=None))
            for status in _COMES_AFTER[reached.status]
        )
        field, data = _field(reached.game, reached.day), codec.encode(_KIND, reached)
        await self.connection.run(
            _SAVE,
            [keys.player(player_id), _key(player_id)],
            [field, data, IDENTIFIED_LIFETIME_MS, *earlier],
        )
        if reached.score:
            await self._list(player_id, [reached])

    async def find(self, player_id: str, game: str, day: int) -> Try | None:
        stored = await self.connection.call("HGET", _key(player_id), _field(game, day))
        return codec.decode(stored, _KIND, Try) if stored else None

    async def of_player(self, player_id: str) -> list[Try]:
        """Return the player's tries at every game, the latest first."""
        stored = await self.connection.call("HVALS", _key(player_id))
        tries = (codec.decode(data, _KIND, Try) for data in stored)
        return sorted(tries, key=lambda each: (-each.day, each.game))

    async def relist(self, player_id: str) -> None:
        """Put the player's places right after a ban, its lifting, or their becoming a program."""
        await self._list(player_id, await self.of_player(player_id))

    async def export(self, player_id: str) -> object:
        return [
            {
                "game": each.game,
                "day": format_day(each.day),
                "tableId": each.table_id,
                "status": each.status,
                "score": msgspec.to_builtins(each.score),
            }
            for each in await self.of_player(player_id)
        ]

    async def erase(self, player_id: str) -> None:
        # Their account is closed, so this takes them off every board.
        await self.relist(player_id)
        await self.connection.call("DEL", _key(player_id))

    async def _list(self, player_id: str, tries: list[Try]) -> None:
        """Put each score on the board where it belongs. Start again if that changes meanwhile."""
        now = self.clock.now()
        scored = [
            (each, each.score) for each in tries if each.score and now < forgotten_at(each.day)
        ]
        if not scored:
            return
        as_program = await self._listed_as_program(player_id)
        for each, score in scored:
            if as_program is None:
                await self.boards.remove(each.game, each.day, player_id)
            else:
                await self.boards.place(DayBoard(each.game, each.day, as_program), player_id, score)
        if await self._listed_as_program(player_id) != as_program:
            await self._list(player_id, tries)

    async def _listed_as_program(self, player_id: str) -> bool | None:
        """Tell which boards a player belongs on, or return None if they belong on none."""
        person = await self.players.find_unless_closed(player_id)
        return person.is_program if person and not await self.bans.find(player_id) else None


def _key(player_id: str) -> str:
    return f"{keys.player(player_id)}:daily"


def _field(game: str, day: int) -> str:
    return f"{game}:{day}"

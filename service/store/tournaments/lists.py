"""The public tournaments, and each player's. An entry is written first, so it may be stray."""

from typing import NamedTuple

from service.model.players.player import Person
from service.store import keys
from service.store.players.player_store import person_of
from service.store.redis import scored_lists
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

_ADD = load_script(__file__, "tournament_list")
_PLAYER = load_script(__file__, "tournament_player", batched=True)


class Candidate(NamedTuple):
    """A player who is about to be paired or seated."""

    person: Person
    is_banned: bool
    blocked_ids: frozenset[str]


class TournamentLists:
    """Each method takes a player's id for their list, or None for the public one."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def add(self, player_id: str | None, tournament_id: str) -> bool:
        """List a tournament. Return False if the player is gone, banned or being erased."""
        owner = [keys.player(player_id)] if player_id else []
        return bool(await self._connection.run(_ADD, [_key(player_id), *owner], [tournament_id]))

    async def has(self, player_id: str, tournament_id: str) -> bool:
        return bool(await self._connection.call("ZSCORE", _key(player_id), tournament_id))

    async def drop(self, player_id: str | None, tournament_id: str) -> None:
        await self._connection.call("ZREM", _key(player_id), tournament_id)

    async def newest_first(
        self, player_id: str | None, before: int | None = None, count: int = -1
    ) -> list[tuple[str, int]]:
        return await scored_lists.newest_first(self._connection, _key(player_id), before, count)

    async def candidate(self, player_id: str) -> Candidate | None:
        """Return a player as they are now, or None if they are gone or are being erased."""
        player = keys.player(player_id)
        found = await self._connection.run(_PLAYER, [player, f"{player}:blocks"], [])
        if not (person := found and person_of(player_id, found[:2])):
            return None
        return Candidate(person, bool(found[2]), frozenset(map(bytes.decode, found[3])))


def _key(player_id: str | None) -> str:
    return f"{keys.player(player_id)}:tournaments" if player_id else keys.PUBLIC_TOURNAMENTS

"""Bans. Each is a field of its player's hash, which every check of a token reads anyway."""

from service.model.instants import format_instant
from service.model.safety.bans import Ban
from service.store import keys
from service.store.players.name_index import NameIndex
from service.store.redis import codec
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

_BAN = load_script(__file__, "player_ban")
_OUTLAST = load_script(__file__, "ban_outlast")


class BanStore:
    def __init__(self, connection: Connection, after_erasure_ms: int) -> None:
        self._connection = connection
        self._after_erasure_ms = after_erasure_ms
        self._names = NameIndex(connection)

    async def add(self, player_id: str, ban: Ban) -> int | None:
        """Ban a player, and have every node check their streams.

        Return the player's new revision, or None if they are gone.
        """
        key = keys.player(player_id)
        revision = await self._connection.run(_BAN, [key], [codec.encode("ban", ban)])
        await self._connection.call("PUBLISH", keys.SIGN_OUT_CHANNEL, player_id)
        await self._names.relist(player_id)
        return int(revision) if revision else None

    async def lift(self, player_id: str) -> None:
        await self._connection.call("HDEL", keys.player(player_id), "ban")
        await self._connection.call("DEL", keys.erased_ban(player_id))
        await self._names.relist(player_id)

    async def left_after_erasure(self, player_id: str) -> int:
        """Return for how many more milliseconds an erased player's ban holds, or 0."""
        return max(0, int(await self._connection.call("PTTL", keys.erased_ban(player_id))))

    async def find(self, player_id: str) -> Ban | None:
        stored = await self._connection.call("HGET", keys.player(player_id), "ban")
        return codec.decode(stored, "ban", Ban) if stored else None

    async def export(self, player_id: str) -> object:
        ban = await self.find(player_id)
        return {"at": format_instant(ban.at), "reason": ban.reason} if ban else None

    async def erase(self, player_id: str) -> None:
        """Leave a mark that keeps a banned player's identities out for a while.

        The ban itself goes with the player's hash, so that it holds until their tokens go.
        """
        if self._after_erasure_ms:
            both = [keys.player(player_id), keys.erased_ban(player_id)]
            await self._connection.run(_OUTLAST, both, [self._after_erasure_ms])

"""Holds blocks and open reports against an identity whose player is erased, or lets go of it.

Such an identity points to its former player. Whoever it next signs in inherits what was held.
"""

from service.store import keys
from service.store.players.identities import IdentityStore
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script
from service.store.safety.blocks import BlockStore
from service.store.safety.reports import ReportStore

_MARK = load_script(__file__, "hold_mark")


class HoldStore:
    def __init__(
        self,
        connection: Connection,
        identities: IdentityStore,
        blocks: BlockStore,
        reports: ReportStore,
        lifetime_ms: int,
    ) -> None:
        self._connection = connection
        self._identities = identities
        self._blocks = blocks
        self._reports = reports
        self._lifetime_ms = lifetime_ms

    async def before_detaching(self, player_id: str) -> None:
        """Make a player's identities remember them, if anything stands against the player."""
        if self._lifetime_ms and (
            await self._blocks.is_blocked_by_anyone(player_id)
            or await self._reports.open_about(player_id)
        ):
            for digest in await self._identities.digests_of(player_id):
                for key in (_has_hold(player_id), _former_player(digest)):
                    await self._connection.run(_MARK, [key], [player_id, self._lifetime_ms])

    async def before_erasing(self, player_id: str) -> None:
        """Put what stands against a player who has or had an identity out of erasure's way."""
        await self.before_detaching(player_id)
        if await self._connection.call("EXISTS", _has_hold(player_id)):
            await self._blocks.hold(player_id, self._lifetime_ms)
            await self._reports.hold(player_id)
            await self._connection.call("DEL", _has_hold(player_id))

    async def pass_on(self, digest: str, player_id: str) -> None:
        """Give what is held against an identity to its player. A repeat finishes a failed call."""
        stored = await self._connection.call("GET", _former_player(digest))
        if stored and (former_id := stored.decode()) != player_id:
            await self._blocks.pass_on(former_id, player_id)
            await self._reports.pass_on(former_id, player_id)
            await self._connection.call("DEL", _former_player(digest))


def _former_player(digest: str) -> str:
    return f"{keys.identity(digest)}:former"


def _has_hold(player_id: str) -> str:
    return f"{keys.player(player_id)}:has-hold"

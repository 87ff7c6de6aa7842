"""Each player's lists of tables. A table is listed before they sit, so entries may dangle."""

from enum import IntEnum
from typing import Literal, NamedTuple

from service.store import keys
from service.store.redis import scored_lists
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

_ADD = load_script(__file__, "membership_add")
_NOTE = load_script(__file__, "membership_note")
_DROP = load_script(__file__, "membership_drop")

# All of the player's tables, or those not yet known to have ended.
TableList = Literal["tables", "open"]


class Admission(IntEnum):
    NO_SUCH_PLAYER = -1
    TOO_MANY_OPEN = 0
    ADDED = 1


class Membership(NamedTuple):
    table_id: str
    # Unique among one player's tables.
    added_at: int


class MembershipStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def add(self, player_id: str, table_id: str, most_open: int | None = None) -> Admission:
        """Add a table to both of a player's lists, and tell their subscriptions."""
        key = keys.player(player_id)
        return Admission(
            await self._connection.run(
                _ADD, [key, f"{key}:tables", f"{key}:open"], [table_id, most_open or ""]
            )
        )

    async def add_as_closed(self, player_id: str, table_id: str, at: int) -> None:
        """List a table where export and erasure find it, but not among the open ones."""
        key = keys.player(player_id)
        await self._connection.run(_NOTE, [key, f"{key}:tables"], [table_id, at])

    async def count(self, player_id: str, which: TableList) -> int:
        return int(await self._connection.call("ZCARD", f"{keys.player(player_id)}:{which}"))

    async def announce(self, player_id: str, table_id: str) -> None:
        """Tell the player's subscriptions to look at a table, without listing it."""
        await self._connection.call("PUBLISH", keys.player(player_id), table_id)

    async def newest_first(
        self, player_id: str, which: TableList, *, before: int | None = None, count: int = -1
    ) -> list[Membership]:
        key = f"{keys.player(player_id)}:{which}"
        listed = await scored_lists.newest_first(self._connection, key, before, count)
        return [Membership(*entry) for entry in listed]

    async def oldest_first(self, player_id: str, after: int, count: int) -> list[Membership]:
        """Return the player's tables that were listed after a time."""
        key = f"{keys.player(player_id)}:tables"
        flat = await self._connection.call(
            "ZRANGE", key, f"({after}", "+inf", "BYSCORE", "LIMIT", 0, count, "WITHSCORES"
        )
        return [Membership(*entry) for entry in scored_lists.with_scores(flat)]

    async def drop(self, player_id: str, which: TableList, membership: Membership) -> None:
        """Take a table off a list, unless it has been added again since `membership` was read."""
        await self._connection.run(_DROP, [f"{keys.player(player_id)}:{which}"], list(membership))

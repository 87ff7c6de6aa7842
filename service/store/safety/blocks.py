"""Whom each player has blocked.

The blocker's list is the truth. The blocked player's list serves only to erase them from it.
"""

import asyncio
from collections.abc import Iterable
from typing import NamedTuple

from service.model.errors import ServiceError, UserErrorCode, no_such_player, refused
from service.model.instants import format_instant
from service.model.paging import Page
from service.store import keys
from service.store.redis import scored_lists
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

MAX_BLOCKS = 1000

_ADD = load_script(__file__, "block_add")
_HOLD = load_script(__file__, "block_hold")


class Blocks(NamedTuple):
    """Among some players, those whom one player has blocked and those who have blocked them."""

    made: frozenset[str]
    received: frozenset[str]

    @property
    def either_way(self) -> frozenset[str]:
        return self.made | self.received


class BlockStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def add(self, player_id: str, other_id: str, most: int | None = None) -> None:
        """Block another player, or refuse if either is gone or the list is full."""
        other = [keys.player(other_id), _received(other_id)]
        if await self._connection.run(_ADD, other, [player_id, ""]) < 0:
            raise no_such_player()
        own = [keys.player(player_id), _made(player_id)]
        added = await self._connection.run(_ADD, own, [other_id, most or MAX_BLOCKS])
        # An erasure of either player that ran between the two writes has seen only one of them.
        if added > 0 and await self._connection.run(_ADD, other, [player_id, ""]) > 0:
            return
        await self.remove(player_id, other_id)
        if added == 0:
            raise refused(UserErrorCode.LIMIT_REACHED, "too_many_blocks", most=MAX_BLOCKS)
        raise no_such_player()

    async def remove(self, player_id: str, other_id: str) -> None:
        await self._connection.call("ZREM", _made(player_id), other_id)
        for key in (_received(other_id), _held(other_id)):
            await self._connection.call("ZREM", key, player_id)

    async def drop_unless_held(self, player_id: str, gone_id: str) -> None:
        """Drop the block of a player who is gone, unless it may still pass to an heir."""
        if not await self._connection.call("EXISTS", _held(gone_id)):
            await self.remove(player_id, gone_id)

    async def is_blocked_by_anyone(self, player_id: str) -> bool:
        return bool(await self._connection.call("EXISTS", _received(player_id)))

    async def hold(self, player_id: str, lifetime_ms: int) -> None:
        """Keep the blocks against a player from being erased."""
        await self._connection.run(_HOLD, [_received(player_id), _held(player_id)], [lifetime_ms])

    async def pass_on(self, former_id: str, heir_id: str) -> None:
        """Have all who block a player, erased or not, block another too."""
        blockers = await self._connection.call("ZRANGE", _received(former_id), 0, -1)
        blockers += await self._connection.call("ZRANGE", _held(former_id), 0, -1)
        for blocker in {each.decode() for each in blockers} - {heir_id}:
            try:
                # A full list must not let the heir through.
                await self.add(blocker, heir_id, 2 * MAX_BLOCKS)
            except ServiceError as error:
                if not isinstance(error.code, UserErrorCode):
                    raise

    async def made_among(self, player_id: str, other_ids: Iterable[str]) -> frozenset[str]:
        """Return those of the others whom the player has blocked."""
        if not (others := list(other_ids)):
            return frozenset()
        times = await self._connection.call("ZMSCORE", _made(player_id), *others)
        return frozenset(other for other, at in zip(others, times, strict=True) if at)

    async def between(self, player_id: str, other_ids: Iterable[str | None]) -> Blocks:
        """Return the blocks between a player and any of the others. None stands for nobody."""
        others = [other for other in set(other_ids) if other and other != player_id]
        made, *by_each = await asyncio.gather(
            self.made_among(player_id, others),
            *(self.made_among(other, [player_id]) for other in others),
        )
        received = (other for other, found in zip(others, by_each, strict=True) if found)
        return Blocks(made, frozenset(received))

    async def page(self, player_id: str, first: int, after: str | None) -> Page[tuple[str, int]]:
        """Return a page of those whom a player has blocked, and when, the latest first."""
        return await scored_lists.page_of(self._connection, _made(player_id), first, after)

    async def export(self, player_id: str) -> object:
        # Who has blocked the player is those others' secret.
        made = await scored_lists.newest_first(self._connection, _made(player_id))
        return [{"playerId": other, "blockedAt": format_instant(at)} for other, at in made]

    async def erase(self, player_id: str) -> None:
        for other, _ in await scored_lists.newest_first(self._connection, _received(player_id)):
            await self.remove(other, player_id)
        for other, _ in await scored_lists.newest_first(self._connection, _made(player_id)):
            await self.remove(player_id, other)


def _made(player_id: str) -> str:
    return f"{keys.player(player_id)}:blocks"


def _received(player_id: str) -> str:
    return f"{keys.player(player_id)}:blocked-by"


def _held(player_id: str) -> str:
    return f"{keys.player(player_id)}:held-blocks"

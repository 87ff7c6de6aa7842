"""The pub/sub channels that wake a process. A message is a hint, and never the news itself."""

import asyncio

from service.store import keys
from service.store.redis.listener import Listener, OnMessage


class Channel:
    """One subscription to a channel, which many tasks may wait for and rely on."""

    def __init__(self, listener: Listener, name: str, on_message: OnMessage) -> None:
        self._listener = listener
        self._name = name
        self._on_message = on_message
        self._opening: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Subscribe, and return once Redis has confirmed.

        A caller who gives up waiting does not close the channel for the others.
        """
        if self._opening is None:
            self._opening = asyncio.create_task(
                self._listener.subscribe(self._name, self._on_message)
            )
            self._opening.add_done_callback(self._forget_if_failed)
        await asyncio.shield(self._opening)

    def close(self) -> None:
        if self._opening:
            self._opening.cancel()
            self._opening = None
        self._listener.unsubscribe(self._name, self._on_message)

    def _forget_if_failed(self, opening: asyncio.Task[None]) -> None:
        if (opening.cancelled() or opening.exception()) and self._opening is opening:
            self._opening = None


class _ShardedWorkChannel(Channel):
    """The plain work channel, and with it each partition's own."""

    def __init__(self, listener: Listener, on_message: OnMessage) -> None:
        super().__init__(listener, keys.WORK_CHANNEL, on_message)
        self._partitions: list[str] = []

    async def open(self) -> None:
        """Subscribe, without waiting for the partitions: a dead shard must not hold up the rest."""
        if not self._partitions:
            self._partitions = list(map(keys.work_channel, range(keys.PARTITIONS)))
            for name in self._partitions:
                self._listener.subscribe_soon(name, self._on_message)
        await super().open()

    def close(self) -> None:
        while self._partitions:
            self._listener.unsubscribe(self._partitions.pop(), self._on_message)
        super().close()


class Channels:
    """Makes each kind of channel. A callback gets None whenever it may have missed messages."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener

    def table(self, table_id: str, on_message: OnMessage) -> Channel:
        """Tells of each commit to a table, and of each change in who is online at it."""
        return Channel(self._listener, keys.table(table_id), on_message)

    def tournament(self, tournament_id: str, on_message: OnMessage) -> Channel:
        """Tells of each commit to a tournament."""
        return Channel(self._listener, keys.tournament(tournament_id), on_message)

    def player(self, player_id: str, on_message: OnMessage) -> Channel:
        """Gives the id of each table that the player's subscriptions should look at."""
        return Channel(self._listener, keys.player(player_id), on_message)

    def lobby(self, on_message: OnMessage) -> Channel:
        """Tells that some public table has changed."""
        return Channel(self._listener, keys.LOBBY_CHANNEL, on_message)

    def work(self, on_message: OnMessage) -> Channel:
        """Tells of work that is due soon, in messages for `parse_wake_message`."""
        if self._listener.is_sharded:
            return _ShardedWorkChannel(self._listener, on_message)
        return Channel(self._listener, keys.WORK_CHANNEL, on_message)

    def sign_outs(self, on_message: OnMessage) -> Channel:
        """Gives the id of each player who has lost a token."""
        return Channel(self._listener, keys.SIGN_OUT_CHANNEL, on_message)

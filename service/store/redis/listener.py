"""Keeps the process's subscriptions, each on the right server, and renews those that are lost.

On a Cluster, a partition's channels are heard on the shard that holds the partition.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any

from service.model.errors import unavailable
from service.store import keys
from service.store.redis.client.failures import FAILURES, SlotMovingError
from service.store.redis.client.pubsub import PubSubLink
from service.store.redis.client.url import Address
from service.store.redis.connection import Connection

logger = logging.getLogger(__name__)

RECONNECT_SECONDS = 0.2
RELOCATE_SECONDS = 1
# While connecting fails, a new subscription waits so long, in case the outage is a short one.
OUTAGE_WAIT_SECONDS = 1
# The first may only find out that the channel's slot has moved.
SUBSCRIBE_ATTEMPTS = 2
RESUBSCRIBE_BATCH = 1000

OnMessage = Callable[[bytes | None], None]


@dataclass
class _Group:
    """Channels that are always heard on the same server: the holder of `key`, or else any."""

    key: str | None
    names: set[bytes] = field(default_factory=set)
    pubsub: PubSubLink | None = None
    connected: asyncio.Event = field(default_factory=asyncio.Event)
    # Whether the latest attempt to connect has failed, or there will be no other.
    is_cut_off: bool = False

    async def wait_for_link(self) -> PubSubLink:
        """Return the connection once it is open.

        Time alone proves no outage, since it may have passed in a stall of this process. An
        attempt to connect is waited for until its own limits end it.
        """
        while self.pubsub is None or self.pubsub.is_lost:
            self.connected.clear()
            try:
                async with asyncio.timeout(OUTAGE_WAIT_SECONDS):
                    await self.connected.wait()
            except TimeoutError:
                if self.is_cut_off:
                    raise unavailable() from None
        return self.pubsub


class Listener:
    """Calls each callback with its channel's messages, and with None if it may have missed some."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.is_sharded = connection.topology.is_sharded
        partitions = range(keys.PARTITIONS if self.is_sharded else 0)
        self._groups = {key: _Group(key) for key in (None, *map(keys.prefix, partitions))}
        self._callbacks: dict[bytes, dict[OnMessage, None]] = {}
        # Each server's connection, and the task that runs it.
        self._links: dict[Address, tuple[PubSubLink, asyncio.Task[None]]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def start(self) -> None:
        """Begin to connect, in the background."""
        for group in self._groups.values():
            self._start(self._stay_subscribed(group))

    async def close(self) -> None:
        """Close the connections. No callback is called afterwards."""
        for task in self._tasks:
            task.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks)
        for group in self._groups.values():
            group.is_cut_off = True

    async def subscribe(self, channel: str, on_message: OnMessage) -> None:
        """Add a callback, and return once Redis has confirmed, so that it misses nothing later."""
        group = self._group_of(channel)
        try:
            for _ in range(SUBSCRIBE_ATTEMPTS):
                pubsub = await group.wait_for_link()
                name = self._add(channel, on_message)
                if await self._join(pubsub, group, name):
                    return
            raise unavailable()
        except BaseException:
            self.unsubscribe(channel, on_message)
            raise

    def subscribe_soon(self, channel: str, on_message: OnMessage) -> None:
        """Add a callback without waiting. It gets None once Redis has confirmed, however late."""
        group, name = self._group_of(channel), self._add(channel, on_message)
        if group.pubsub:
            self._start(self._renew(group.pubsub, group, [name]))

    def unsubscribe(self, channel: str, on_message: OnMessage) -> None:
        """Remove a callback, and leave the channel if it was the last."""
        name = channel.encode()
        if (callbacks := self._callbacks.get(name)) is None:
            return
        callbacks.pop(on_message, None)
        if not callbacks:
            del self._callbacks[name]
            group = self._group_of(channel)
            group.names.remove(name)
            if group.pubsub:
                self._leave(group.pubsub, group, name)

    def _group_of(self, channel: str) -> _Group:
        return self._groups.get(keys.prefix_of(channel)) or self._groups[None]

    def _add(self, channel: str, on_message: OnMessage) -> bytes:
        name = channel.encode()
        self._callbacks.setdefault(name, {})[on_message] = None
        self._group_of(channel).names.add(name)
        return name

    def _join(self, pubsub: PubSubLink, group: _Group, name: bytes) -> asyncio.Future[bool]:
        return pubsub.send("SSUBSCRIBE" if group.key else "SUBSCRIBE", name)

    def _leave(self, pubsub: PubSubLink, group: _Group, name: bytes) -> None:
        pubsub.send("SUNSUBSCRIBE" if group.key else "UNSUBSCRIBE", name)

    async def _stay_subscribed(self, group: _Group) -> None:
        while True:
            try:
                await self._listen(group)
            except FAILURES as failure:
                self._connection.report_outage(failure)
            except Exception:
                logger.exception("The subscriptions could not be renewed")
            finally:
                # The loss of a connection that worked says nothing of the next one.
                group.is_cut_off = group.pubsub is None
                group.pubsub = None
            await asyncio.sleep(RECONNECT_SECONDS)

    async def _listen(self, group: _Group) -> None:
        """Hear a group's channels on one server, until it fails or is no longer theirs."""
        topology = self._connection.topology
        pubsub, link = self._link_to(await topology.owner(group.key))
        if not await pubsub.send("PING"):
            return
        group.pubsub, group.is_cut_off = pubsub, False
        group.connected.set()
        try:
            await self._renew(pubsub, group, list(group.names))
            while not link.done() and pubsub.address == await topology.owner(group.key):
                await asyncio.wait([link], timeout=RELOCATE_SECONDS)
        finally:
            # Closing is the one sure way to leave channels on a server that has lost their slot.
            if not pubsub.is_lost:
                link.cancel()

    async def _renew(self, pubsub: PubSubLink, group: _Group, names: list[bytes]) -> None:
        """Subscribe to `names`, and then tell their callbacks that they may have missed some."""
        for start in range(0, len(names), RESUBSCRIBE_BATCH):
            batch = names[start : start + RESUBSCRIBE_BATCH]
            for name in filter(group.names.__contains__, batch):
                self._join(pubsub, group, name)
            # Replies come in order, so this one confirms the whole batch.
            if not await pubsub.send("PING"):
                return
            for name in batch:
                self._deliver(name, None)

    def _link_to(self, address: Address) -> tuple[PubSubLink, asyncio.Task[None]]:
        if address not in self._links:
            pubsub = PubSubLink(self._connection.dialer, address, self._deliver)
            link = self._start(self._run(pubsub))
            link.add_done_callback(lambda _: self._links.pop(address))
            self._links[address] = pubsub, link
        return self._links[address]

    async def _run(self, pubsub: PubSubLink) -> None:
        try:
            await pubsub.run()
        except SlotMovingError:
            self._connection.topology.look_again()
        except FAILURES as failure:
            self._connection.report_outage(failure)
            self._connection.topology.doubt(pubsub.address)
        except Exception:
            logger.exception("The pub/sub connection failed")

    def _start(self, duty: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(duty)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def _deliver(self, name: bytes, message: bytes | None) -> None:
        for on_message in tuple(self._callbacks.get(name, ())):
            try:
                on_message(message)
            except Exception:
                logger.exception("A pubsub failed")

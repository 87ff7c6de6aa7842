"""Runs commands and scripts on any Redis topology, with every outage as one retryable error."""

import asyncio
import hashlib
import logging
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from typing import Any, NamedTuple

from opentelemetry.trace import SpanKind
from redis import exceptions

from service import tracing
from service.model.errors import ServiceError, unavailable
from service.model.settings import Settings
from service.model.startup import StartupError
from service.pacing import give_way
from service.store.redis.client.cluster import Cluster
from service.store.redis.client.dialer import Dialer
from service.store.redis.client.failures import (
    FAILURES,
    ReplacedError,
    SlotMovingError,
    UnusableError,
    describe,
    error_reply,
    is_lack_of_rights,
    is_outage,
    is_worth_resending,
)
from service.store.redis.client.pipeline import REFUSED, Command, Pipeline
from service.store.redis.client.queue import CallQueue
from service.store.redis.client.replicas import Replicas
from service.store.redis.client.sentinel import SentinelGroup
from service.store.redis.client.suitability import CHECKED_KEY, check_server
from service.store.redis.client.tls import relaxed_checks
from service.store.redis.client.topology import Argument, LoneServer, Topology
from service.store.redis.client.url import Address, parse_url

logger = logging.getLogger(__name__)

MOVING_SLOT_PAUSE_SECONDS = 0.05
WARNING_INTERVAL_SECONDS = 5
# Their replies are small, so they share round trips and hold nobody up.
_BATCHED_COMMANDS = {"GET", "HGET", "HMGET", "SISMEMBER", "ZCARD", "ZCOUNT", "ZSCORE", "ZREVRANK"}


class CommandError(Exception):
    """Says that Redis rejected a command, and that trying again would not help."""


class Script:
    """Holds a Lua script and the digest by which Redis knows it."""

    def __init__(
        self,
        source: str,
        name: str = "script",
        sharded: "Script | None" = None,
        *,
        batched: bool = False,
    ) -> None:
        self.name = name
        # Whether its calls share round trips. Its reply must then be small.
        self.batched = batched
        # The same script with sharded pub/sub, if it publishes.
        self.sharded = sharded or self
        self.source = source
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


class ScriptCall(NamedTuple):
    keys: Sequence[str]
    args: Sequence[Argument]


# Redis refuses this wherever it would refuse a commit. The key is absent, so nothing is written.
_WRITE_PROBE = Script("#!lua\nreturn redis.call('DEL', KEYS[1])")


def _span(operation: str) -> AbstractContextManager[None]:
    attributes = {"db.system.name": "redis", "db.operation.name": operation}
    return tracing.inner_span(f"redis {operation}", attributes, SpanKind.CLIENT)


class Connection:
    """Gives a process its access to Redis, over a pool of connections to each primary.

    A command whose connection breaks is sent once more, so every write must be idempotent.
    Commands that are in flight together may run in any order.

    Where a primary has replicas, a reply about a key is given only once they have all that it
    shows. That holds for reads too, since a retry or a subscriber learns of a write by reading.
    """

    def __init__(self, settings: Settings, url: str) -> None:
        self._settings = settings
        self._url = parse_url(url, settings.redis_mode)
        self.dialer = Dialer.from_url(self._url, settings)
        self.topology = self._new_topology()
        size = self._url.options.max_connections or settings.redis_max_connections
        self._queues: dict[Address, CallQueue] = defaultdict(lambda: CallQueue(size))
        self._pipelines: dict[Address, Pipeline] = {}
        self._replicas: dict[Address, Replicas] = {}
        self._is_closed = False
        self._quiet_until = 0.0

    @property
    def where(self) -> str:
        """The URL's hosts, for a message."""
        return ", ".join(map(str, self._url.addresses))

    async def call(self, *args: Argument) -> Any:
        """Run one command, routed by its first argument, and return bytes, int, list or None."""
        with _span(str(args[0])):
            key = args[1] if len(args) > 1 else None
            return await self._execute(key, args, batched=args[0] in _BATCHED_COMMANDS)

    async def call_beside(self, key: str, *args: Argument) -> Any:
        """Run a command that has no key on the server that holds `key`."""
        return await self._execute(key, args)

    async def ask_beside(self, key: str, *args: Argument) -> Any:
        """Ask the server that holds `key` about itself, which waits for no replica."""
        return await self._execute(key, args, replicated=False)

    async def key_on_each_primary(self) -> list[str]:
        """Return a key for `call_beside` for each primary, in an order that all nodes share."""
        try:
            return await self.topology.probe_keys()
        except FAILURES as failure:
            self.report_outage(failure)
            raise unavailable() from None

    async def run(
        self, script: Script, keys: Sequence[str | bytes], args: Sequence[Argument]
    ) -> Any:
        """Run a script on the server that holds its keys, sending its source only if needed."""
        with _span(script.name):
            batched = script.batched
            if self.topology.is_sharded:
                script = script.sharded
            key, rest = keys[0] if keys else None, (len(keys), *keys, *args)
            try:
                return await self._execute(key, ("EVALSHA", script.sha, *rest), batched=batched)
            except CommandError as error:
                if not str(error).startswith("NOSCRIPT"):
                    raise
            return await self._execute(key, ("EVAL", script.source, *rest))

    async def run_many(self, script: Script, calls: Sequence[ScriptCall]) -> list[Any]:
        """Run a batched script for each call, in one round trip to each server.

        A call that its server refuses gives None. Make it again with `run` to learn why.
        """
        sha = (script.sharded if self.topology.is_sharded else script).sha
        by_server: dict[Address, list[int]] = defaultdict(list)
        with suppress(*FAILURES):
            for index, call in enumerate(calls):
                by_server[await self.topology.locate(call.keys[0])].append(index)
        replies: list[Any] = [None] * len(calls)

        async def run_at_one(indexes: list[int]) -> None:
            own = [calls[index] for index in indexes]
            commands: list[Command] = [("EVALSHA", sha, len(k), *k, *args) for k, args in own]
            for index, reply in zip(
                indexes, await self._execute(own[0].keys[0], commands), strict=True
            ):
                replies[index] = None if reply is REFUSED else reply

        with _span(script.name):
            await asyncio.gather(*map(run_at_one, by_server.values()))
        return replies

    async def try_many(self, script: Script, calls: Sequence[ScriptCall]) -> list[Any]:
        """Run a script for each call, in one round trip to each server, and return the replies.

        A call that fails for any reason gives None. Make it again with `run` to learn why.
        It waits for no replica, so nothing that it writes or reads may be told to a client.
        """
        try:
            addresses = [await self.topology.locate(call.keys[0]) for call in calls]
            pipelines = [*map(self._pipeline, addresses)]
        except FAILURES:
            return [None] * len(calls)
        if self.topology.is_sharded:
            script = script.sharded
        sent, begun = [], set()
        for pipeline, (keys, args) in zip(pipelines, calls, strict=True):
            # Sending the source first spares the others a NOSCRIPT.
            start = ("EVALSHA", script.sha) if pipeline in begun else ("EVAL", script.source)
            begun.add(pipeline)
            sent.append(pipeline.send((*start, len(keys), *keys, *args)))
        replies = await asyncio.gather(*sent, return_exceptions=True)
        return [None if r is REFUSED or isinstance(r, BaseException) else r for r in replies]

    async def check(self) -> None:
        """Raise a StartupError unless this is a Redis that the service can use."""
        for cause in relaxed_checks(self._url, self._settings):
            logger.warning("The check of Redis's certificate is relaxed", extra={"cause": cause})
        try:
            connection = await self.dialer.open(await self.topology.locate(CHECKED_KEY))
            try:
                await check_server(connection, self._settings.redis_mode)
            finally:
                await connection.disconnect(nowait=True)
        except FAILURES as failure:
            reason = describe(failure, self.dialer.database)
            raise StartupError(f"Cannot use Redis at {self.where}: {reason}.") from None

    async def is_writable(self) -> bool:
        """Tell whether every primary would take a write now."""
        try:
            keys = await self.topology.probe_keys()
        except FAILURES:
            return False
        return all(await asyncio.gather(*map(self._takes_write, keys)))

    async def close(self) -> None:
        """Close every connection. Later calls fail as unavailable."""
        self._is_closed = True
        await asyncio.gather(*(pipeline.close() for pipeline in self._pipelines.values()))
        await asyncio.gather(*(replicas.close() for replicas in self._replicas.values()))
        await self.topology.close()

    def report_outage(self, failure: Exception) -> None:
        """Log why Redis is unavailable, at most once in a few seconds."""
        self._warn("Redis is unavailable", reason=describe(failure, self.dialer.database))

    def _warn(self, message: str, **facts: str) -> None:
        if (now := time.monotonic()) >= self._quiet_until:
            self._quiet_until = now + WARNING_INTERVAL_SECONDS
            logger.warning(message, extra=facts)

    def _new_topology(self) -> Topology:
        addresses = self._url.addresses
        if self._settings.redis_mode == "sentinel":
            return SentinelGroup(self.dialer, addresses, self._settings)
        if self._settings.redis_mode == "cluster":
            return Cluster(self.dialer, addresses)
        return LoneServer(self.dialer, addresses[0])

    def _pipeline(self, address: Address) -> Pipeline:
        self._require_open()
        if address not in self._pipelines:
            self._pipelines[address] = Pipeline(self.dialer, address)
        return self._pipelines[address]

    async def _replicas_of(self, address: Address) -> Replicas:
        self._require_open()
        if address not in self._replicas:
            self._replicas[address] = Replicas(
                self.dialer, self.topology, address, may_lose_data=self._settings.allow_data_loss
            )
        await self._replicas[address].count()
        return self._replicas[address]

    def _require_open(self) -> None:
        if self._is_closed:
            raise UnusableError("the connection was closed")

    async def _takes_write(self, key: str) -> bool:
        try:
            await self.run(_WRITE_PROBE, [key], [])
        except (ServiceError, CommandError):
            return False
        return True

    async def _execute(
        self,
        key: Argument | None,
        command: Command | list[Command],
        *,
        batched: bool = False,
        replicated: bool = True,
    ) -> Any:
        """Send a command until it is answered, and turn any failure into one of our errors."""
        # Before any connection is held or any time limit runs.
        await give_way()
        give_up_at = time.monotonic() + self.dialer.timeout
        was_resent = False
        while True:
            try:
                return await self._send(key, command, batched=batched, replicated=replicated)
            except FAILURES as failure:
                if isinstance(failure, SlotMovingError) and time.monotonic() < give_up_at:
                    await asyncio.sleep(MOVING_SLOT_PAUSE_SECONDS)
                elif is_worth_resending(failure) and not was_resent:
                    was_resent = True
                elif is_outage(failure):
                    self.report_outage(failure)
                    raise unavailable() from None
                else:
                    if is_lack_of_rights(failure):
                        self._warn("Redis's user lacks a right, which its ACL LOG names")
                    raise CommandError(error_reply(failure)) from None

    async def _send(
        self,
        key: Argument | None,
        command: Command | list[Command],
        *,
        batched: bool,
        replicated: bool,
    ) -> Any:
        """Send a command once to the key's server, and then wait for that server's replicas."""
        address = await self.topology.locate(key)
        try:
            replicas = await self._replicas_of(address)
            history = replicas.history
            reply = await self._exchange(address, key, command, batched=batched)
            if key is None or not replicated:
                return reply
            if (holder := await self.topology.locate(key)) != address:
                # Either server may have answered.
                if replicas.needed or (await self._replicas_of(holder)).needed:
                    raise ReplacedError
            elif replicas.needed:
                await replicas.confirm(history)
        except (exceptions.ConnectionError, exceptions.TimeoutError, exceptions.ReadOnlyError):
            self.topology.doubt(address)
            raise
        return reply

    async def _exchange(
        self,
        address: Address,
        key: Argument | None,
        command: Command | list[Command],
        *,
        batched: bool,
    ) -> Any:
        if isinstance(command, list):
            return await asyncio.gather(*map(self._pipeline(address).send, command))
        if batched and (reply := await self._pipeline(address).send(command)) is not REFUSED:
            return reply
        # What a batch was refused goes again alone, to be redirected or to learn the reason.
        async with self._queues[address].turn():
            self._require_open()
            return await self.topology.execute(key, command)

"""Makes redis-py's connections and clients, with our credentials, TLS context and time limit."""

import asyncio
import math
import ssl
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from types import CoroutineType
from typing import Any, Self, TypeVar
from weakref import WeakKeyDictionary

from pydantic import SecretStr
from redis import exceptions
from redis.asyncio import ConnectionPool, Redis, SSLConnection, UnixDomainSocketConnection
from redis.asyncio.connection import AbstractConnection, Connection

from service.model.settings import Settings
from service.store.redis.client.failures import SlotMovingError
from service.store.redis.client.tls import tls_context
from service.store.redis.client.url import Address, RedisUrl
from service.waiting import limit_if_it_waits

# A pool of redis-py fails when it is full, so callers wait in a CallQueue and pools have no limit.
UNLIMITED = 2**31
LAST_CHANCE_SECONDS = 0.1

T = TypeVar("T")


def within(seconds: float, step: Awaitable[T]) -> Awaitable[T]:
    """Await `step`, and raise redis-py's TimeoutError if it takes longer than `seconds`."""
    running = step if isinstance(step, CoroutineType) else _result_of(step)
    return limit_if_it_waits(running, partial(_time_limit, seconds))


async def _result_of(future: Awaitable[T]) -> T:
    return await future


@asynccontextmanager
async def _time_limit(seconds: float) -> AsyncIterator[None]:
    """Limit a block, which gets a last chance when its time is up.

    So a reply that arrived while this process was stalled is read, and Redis is not blamed.
    """
    loop = asyncio.get_running_loop()
    try:
        async with asyncio.timeout(None) as limit:
            timer = loop.call_later(
                seconds, lambda: limit.reschedule(loop.time() + LAST_CHANCE_SECONDS)
            )
            try:
                yield
            finally:
                timer.cancel()
    except TimeoutError:
        raise exceptions.TimeoutError from None


class _TimedConnection(AbstractConnection):
    """Limits each step with `within`, in place of redis-py's own time limits.

    Those blame Redis for a stall of this process. Also, `socket_timeout` writes through
    `asyncio.wait_for`, which on Python 3.11 costs a task for each command and can swallow the
    caller's cancellation.
    """

    timeout: float
    connect_timeout: float

    async def _connect(self) -> None:
        opening = super()._connect()  # type: ignore[no-untyped-call, safe-super]
        await within(self.connect_timeout, opening)

    async def connect(self) -> None:
        # A pool calls this as it hands a connection out, but looks at the mark only on its return.
        if self.should_reconnect():  # type: ignore[no-untyped-call]
            await self.disconnect()
        if not self.is_connected:
            await super().connect()  # type: ignore[no-untyped-call]

    async def disconnect(self, nowait: bool = False, *args: Any, **options: Any) -> None:
        # A server in doubt may never answer the goodbye of TLS.
        is_doubted = self.should_reconnect()  # type: ignore[no-untyped-call]
        closing = super().disconnect(nowait or is_doubted, *args, **options)
        await within(self.connect_timeout, closing)

    async def send_packed_command(self, *args: Any, **options: Any) -> None:
        await within(self.timeout, super().send_packed_command(*args, **options))

    async def read_response(self, *args: Any, **options: Any) -> Any:
        reply = super().read_response(*args, **options)
        if options.get("timeout") == math.inf:
            return await reply
        try:
            return await within(self.timeout, reply)
        except exceptions.TryAgainError:
            # RedisCluster would wait for the slot itself, and keep other callers in the queue.
            raise SlotMovingError from None


class _TcpConnection(_TimedConnection, Connection):
    pass


class _TlsConnection(_TimedConnection, SSLConnection):
    pass


class _UnixConnection(_TimedConnection, UnixDomainSocketConnection):
    pass


@dataclass(frozen=True)
class Dialer:
    """Knows how to reach and sign in to any server of one deployment."""

    timeout: float
    connect_timeout: float
    tls: ssl.SSLContext | None = None
    database: int = 0
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    _made: WeakKeyDictionary[AbstractConnection, Address] = field(
        default_factory=WeakKeyDictionary, repr=False
    )

    @classmethod
    def from_url(cls, url: RedisUrl, settings: Settings) -> Self:
        """Combine the URL with the settings. Where both give a value, the URL's is used."""
        timeout = url.options.socket_timeout or settings.redis_timeout_seconds
        return cls(
            timeout,
            url.options.socket_connect_timeout or timeout,
            tls_context(url, settings),
            url.database,
            url.username,
            url.password or _reveal(settings.redis_password),
        )

    def for_sentinels(self, settings: Settings) -> Self:
        """Return a dialer that signs in with the Sentinels' own user name and password."""
        password = _reveal(settings.redis_sentinel_password)
        return replace(
            self, database=0, username=settings.redis_sentinel_username, password=password
        )

    def connection(self, address: Address) -> AbstractConnection:
        """Make a connection to one server. It opens when it is first used, and never retries."""
        options: dict[str, Any] = {
            "db": self.database,
            # With a user name, AUTH also succeeds on a server that asks for no password.
            "username": self.username or ("default" if self.password else None),
            "password": self.password,
            "protocol": 2,
            "driver_info": None,
            "socket_timeout": None,
            "socket_connect_timeout": None,
        }
        connection: _TimedConnection
        if address.port is None:
            connection = _UnixConnection(path=address.host, **options)
        elif self.tls:
            connection = _TlsConnection(host=address.host, port=address.port, **options)
            connection.ssl_context.context = self.tls
        else:
            connection = _TcpConnection(host=address.host, port=address.port, **options)
        connection.timeout, connection.connect_timeout = self.timeout, self.connect_timeout
        self._made[connection] = address
        return connection

    async def open(self, address: Address) -> AbstractConnection:
        """Open a connection that belongs to no pool."""
        connection = self.connection(address)
        await connection.connect()  # type: ignore[no-untyped-call]
        return connection

    def renew(self, address: Address) -> None:
        """Have each pooled connection to a server opened afresh before its next command.

        When one has failed, the idle ones may be as dead, or the name may lead to a new primary.
        """
        for connection, its_address in self._made.items():
            if its_address == address and connection.is_connected:
                connection.mark_for_reconnect()  # type: ignore[no-untyped-call]

    def client(self, address: Address) -> Redis:
        """Make a pooled client of one server, which returns replies as Redis sends them."""
        new_connection: Any = lambda **_: self.connection(address)  # noqa: E731
        client = Redis.from_pool(ConnectionPool(new_connection, UNLIMITED, protocol=2))
        client.response_callbacks = {}
        return client


def _reveal(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value() if secret else None

"""Listens for HTTP, and stops without losing a request."""

import asyncio
import errno
import os
import socket
import time
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from ipaddress import ip_network
from typing import NamedTuple

import uvicorn
from starlette.types import ASGIApp

from service.http.header_limit import HeaderLimitProtocol
from service.http.websocket_protocol import WebSocketProtocol
from service.model.settings import Settings
from service.model.startup import StartupError

BACKLOG = 4096
MAX_HEAD_BYTES = 128 * 1024
# All that one read brings is parsed in one go, so a body in tiny chunks would hold up everyone.
RECEIVE_BUFFER_BYTES = 16 * 1024
# Longer than proxies keep an idle connection, so that they never reuse one that we are closing.
KEEP_ALIVE_SECONDS = 75
FINISH_REQUESTS_SECONDS = 10


class Site(NamedTuple):
    """An app to serve, and how to end its streams when the server stops."""

    app: ASGIApp
    close_streams: Callable[[], Awaitable[None]] | None = None


def listen(host: str, port: int, chosen_with: str = "--port") -> socket.socket:
    """Opens the listening socket, or raises a StartupError that says why it cannot."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
        return socket.create_server(
            address, family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
        )
    except (socket.gaierror, UnicodeError):
        raise StartupError(f"Cannot listen on {host}: no such host is known.") from None
    except (OSError, ValueError) as failure:
        number = getattr(failure, "errno", None) or errno.EAFNOSUPPORT
        if number == errno.EADDRINUSE:
            raise StartupError(
                f"Port {port} on {host} is already in use: choose another with {chosen_with}."
            ) from None
        reason = os.strerror(number).lower()
        raise StartupError(f"Cannot listen on {host}, port {port}: {reason}.") from None


def address_of(listener: socket.socket) -> str:
    """Returns the URL at which a browser on this machine reaches the listener."""
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = "127.0.0.1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


async def serve_site(
    site: Site, listener: socket.socket, settings: Settings, stopping: asyncio.Event
) -> None:
    """Serves until `stopping` is set, and then long enough for a load balancer to notice."""
    server = _Server(site, settings)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, RECEIVE_BUFFER_BYTES)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Closing waits to flush, so only the kernel can free the socket of a reader that stalled.
        milliseconds = min(int(3000 * settings.send_timeout_seconds), 2**31 - 1)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, milliseconds)

    async def stop_when_drained() -> None:
        await stopping.wait()
        await asyncio.sleep(settings.drain_seconds)
        server.should_exit = True

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(stop_when_drained())
        await server.serve([listener])


def _in_both_families(networks: list[str]) -> list[str]:
    """Adds each IPv4 network as a socket that listens on `::` reports it."""
    ipv4 = (network for network in map(ip_network, networks) if network.version == 4)
    return [*networks, *(f"::ffff:{each.network_address}/{96 + each.prefixlen}" for each in ipv4)]


class _Server(uvicorn.Server):
    def __init__(self, site: Site, settings: Settings) -> None:
        config = uvicorn.Config(
            site.app,
            interface="asgi3",
            # httptools is faster, but loses the body of a request that offers an upgrade to HTTP/2,
            # as Java's do, and gathers headers without limit.
            http=HeaderLimitProtocol,
            ws=WebSocketProtocol,
            h11_max_incomplete_event_size=MAX_HEAD_BYTES,
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            backlog=BACKLOG,
            proxy_headers=bool(settings.proxies),
            forwarded_allow_ips=_in_both_families(settings.proxies),
            # Up to this size the API refuses a message with a code, and keeps the socket.
            ws_max_size=4 * settings.max_socket_message_bytes,
            # Deflating costs each socket a compressor's memory, and each push its time.
            ws_per_message_deflate=settings.compress_streams,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
        )
        super().__init__(config)
        self._close_streams = site.close_streams

    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """Leaves signals to the process, which has more to stop than this server."""
        return nullcontext()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Stop accepting first, or a client that is told to resume could come back here.
        for server in self.servers:
            server.close()
        for connection in list(self.server_state.connections):
            if isinstance(connection, self.config.http_protocol_class):
                connection.shutdown()
        # uvicorn would close a socket at once, with its mutations still in flight.
        deadline = time.monotonic() + FINISH_REQUESTS_SECONDS
        if self._close_streams:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._close_streams(), FINISH_REQUESTS_SECONDS)
        self.config.timeout_graceful_shutdown = max(1, round(deadline - time.monotonic()))
        await super().shutdown(sockets)

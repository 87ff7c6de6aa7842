"""A graphql-transport-ws socket, which a client's subscriptions share."""

import asyncio
import itertools
import json
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import AbstractAsyncContextManager, suppress
from typing import Any

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from sobremesa_client.errors import ApiError, fault_of
from sobremesa_client.link import Link

Connect = Callable[..., AbstractAsyncContextManager[ClientConnection]]
"""Takes the arguments of `websockets.asyncio.client.connect`."""


class Socket:
    """One connection under one token. It lasts until it is lost or its last operation ends."""

    def __init__(self, link: Link, connect: Connect, token: str | None) -> None:
        self.token = token
        self.is_acknowledged = False
        self.is_closed = False
        self._link = link
        self._ids = itertools.count(1)
        self._outbox: asyncio.Queue[str] = asyncio.Queue()
        self._inboxes: dict[str, asyncio.Queue[dict[str, Any] | Exception]] = {}
        self.task = asyncio.create_task(self._run(connect, link.headers_for(token)))

    def close(self, reason: Exception | None = None) -> None:
        """Ends each operation with the reason, by default UNAVAILABLE."""
        if self.is_closed:
            return
        self.is_closed, self.is_acknowledged = True, False
        self.task.cancel()
        for inbox in self._inboxes.values():
            inbox.put_nowait(reason or ApiError("UNAVAILABLE", "The socket closed."))

    async def results(
        self, query: str, variables: Callable[[], Mapping[str, Any]]
    ) -> AsyncGenerator[Any]:
        """Runs an operation once, and yields its data. It only ever ends with an error."""
        id_ = str(next(self._ids))
        inbox = self._inboxes[id_] = asyncio.Queue()
        if self.is_acknowledged:
            inbox.put_nowait({"type": "connection_ack"})
        try:
            while True:
                match await inbox.get():
                    case Exception() as reason:
                        raise reason
                    case {"type": "connection_ack"}:
                        payload = {"query": query, "variables": variables()}
                        self._send(type="subscribe", id=id_, payload=payload)
                    case {"payload": {"errors": list(errors)} | list(errors)}:
                        raise fault_of(errors)
                    case {"type": "next", "payload": {"data": data}}:
                        yield data
                    case _:
                        raise ApiError("UNAVAILABLE", "The stream ended.")
        finally:
            del self._inboxes[id_]
            if not self._inboxes:
                self.close()
            elif self.is_acknowledged:
                self._send(type="complete", id=id_)

    async def _run(self, connect: Connect, hello: dict[str, str]) -> None:
        timing = self._link.timing
        try:
            async with connect(
                self._link.url.replace("http", "ws", 1) + "/graphql",
                subprotocols=["graphql-transport-ws"],
                open_timeout=timing.answer,
                ping_interval=timing.quiet,
                ping_timeout=timing.answer,
                close_timeout=1,
                max_size=None,
            ) as socket:
                self._send(type="connection_init", payload=hello)
                await self._converse(socket)
        except (OSError, EOFError, ValueError, WebSocketException):
            self.close()
        except Exception as error:
            self.close(error)

    async def _converse(self, socket: ClientConnection) -> None:
        writing = asyncio.create_task(self._write(socket))
        try:
            while True:
                patience = None if self.is_acknowledged else self._link.timing.answer
                async with asyncio.timeout(patience):
                    self._receive(json.loads(await socket.recv()))
        finally:
            writing.cancel()

    async def _write(self, socket: ClientConnection) -> None:
        with suppress(WebSocketException):
            while True:
                await socket.send(await self._outbox.get())

    def _send(self, **message: Any) -> None:
        self._outbox.put_nowait(json.dumps(message))

    def _receive(self, message: dict[str, Any]) -> None:
        if message["type"] == "ping":
            self._send(type="pong")
        elif message["type"] == "connection_ack":
            self.is_acknowledged = True
            for inbox in self._inboxes.values():
                inbox.put_nowait(message)
        elif (id_ := message.get("id")) in self._inboxes:
            self._inboxes[id_].put_nowait(message)

"""GraphQL over WebSocket, in either protocol."""

import asyncio
from typing import Any

import msgspec
from graphql import OperationType
from starlette.types import Message, Receive, Scope, Send

from service.graphql.operations.errors import PersistedQueryNotFoundError, fault
from service.graphql.operations.requests import read_request
from service.graphql.operations.runner import Operation, Reply, Runner
from service.graphql.operations.workload import Turn, Workload
from service.graphql.transports.client_details import ClientDetails, read_headers
from service.graphql.transports.socket_messages import (
    ClientMessage,
    OperationId,
    ProtocolViolationError,
    read_message,
)
from service.graphql.transports.socket_protocols import PROTOCOLS, CloseCode, Intent, SocketProtocol
from service.http.live import Ending, LiveConnection, LiveConnections
from service.model.errors import FaultCode
from service.model.settings import Settings
from service.pacing import give_way


class SocketTransport:
    """The ASGI app that accepts WebSockets and runs a session on each."""

    def __init__(self, runner: Runner, streams: LiveConnections, settings: Settings) -> None:
        self._runner = runner
        self._streams = streams
        self._settings = settings
        self._origins = settings.origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        headers = read_headers(scope)
        if not self._allows_origin(headers.get("origin"), headers.get("host", "")):
            await send({"type": "websocket.close"})
            return
        name = next((name for name in PROTOCOLS if name in scope["subprotocols"]), None)
        with self._streams.open(send) as stream:
            await stream.send({"type": "websocket.accept", "subprotocol": name})
            if name is None:
                reason = f"Ask for the subprotocol {' or '.join(PROTOCOLS)}"
                await stream.send(_close(CloseCode.UNKNOWN_PROTOCOL, reason))
                return
            client = ClientDetails.of(scope, headers)
            session = _Session(self._runner, self._settings, PROTOCOLS[name], stream, client)
            await session.run(receive)

    def _allows_origin(self, origin: str | None, host: str) -> bool:
        """Whether a page from this origin may open a socket.

        A request with no origin is not from a browser, and is allowed. So are the service's own
        pages.
        """
        if origin is None or "*" in self._origins:
            return True
        return origin.lower() in self._origins or origin.partition("://")[2] == host


class _Session:
    """One socket's conversation, from `connection_init` to the close frame."""

    def __init__(
        self,
        runner: Runner,
        settings: Settings,
        protocol: SocketProtocol,
        stream: LiveConnection,
        client: ClientDetails,
    ) -> None:
        self._runner = runner
        self._settings = settings
        self._protocol = protocol
        self._stream = stream
        self._client = client
        self._initialised = False
        self._close_frame = _close(CloseCode.SERVICE_RESTART, "Reconnect and resume")
        self._subscriptions: dict[OperationId, asyncio.Task[None]] = {}
        # Queries and mutations whose results are still wanted, and all that are still running.
        self._awaited: dict[OperationId, asyncio.Task[None]] = {}
        self._running: set[asyncio.Task[None]] = set()
        # Unlike a mutation, a query that nobody waits for can be dropped.
        self._queries: set[asyncio.Task[None]] = set()
        self._workload = Workload()

    async def run(self, receive: Receive) -> None:
        self._stream.start(self._read(receive))
        self._stream.when_reader_goes(self._drop_queries)
        await self._stream.run(self._heartbeat)
        # A cancelled task refers back to this session, which could then not free itself.
        self._subscriptions.clear()
        await self._stream.send(self._close_frame)

    def _drop_queries(self) -> None:
        for query in self._queries:
            query.cancel()

    def _heartbeat(self) -> Message | None:
        return _frame(type=self._protocol.heartbeat) if self._initialised else None

    async def _read(self, receive: Receive) -> None:
        limit = self._settings.max_socket_message_bytes
        try:
            async with asyncio.timeout(self._settings.socket_init_timeout_seconds) as init_deadline:
                while (event := await receive())["type"] == "websocket.receive":
                    data = event.get("bytes") or (event.get("text") or "").encode()
                    await self._handle(read_message(data, self._protocol, limit))
                    if self._initialised:
                        init_deadline.reschedule(None)
                    # A burst of messages is already buffered, and would otherwise hog the loop.
                    await asyncio.sleep(0)
                    await give_way()
            self._stream.end(Ending.READER_GONE)
        except TimeoutError:
            self._finish(CloseCode.INIT_TIMEOUT, "Connection initialisation timeout")
        except ProtocolViolationError as violation:
            self._finish(violation.code, violation.reason)

    def _finish(self, code: CloseCode, reason: str) -> None:
        self._close_frame = _close(code, reason)
        self._stream.end(Ending.FINISHED)

    async def _handle(self, message: ClientMessage) -> None:
        match message.intent:
            case Intent.INITIALISE:
                await self._initialise(message.payload)
            case Intent.START:
                await self._start(message)
            case Intent.STOP:
                self._stop(message.id)
            case Intent.PING:
                await self._stream.send(_frame(type="pong"))
            case Intent.TERMINATE:
                self._finish(CloseCode.NORMAL, "")

    async def _initialise(self, payload: Any) -> None:
        if self._initialised:
            raise ProtocolViolationError(
                CloseCode.INITIALISED_TWICE, "Too many initialisation requests"
            )
        if not isinstance(payload, dict | None):
            raise ProtocolViolationError(
                CloseCode.BAD_MESSAGE, "The init payload must be an object"
            )
        self._client = self._client.with_init_payload(payload or {})
        self._initialised = True
        for greeting in self._protocol.greetings:
            await self._stream.send(_frame(type=greeting))

    async def _start(self, message: ClientMessage) -> None:
        id_ = message.id
        if not self._initialised:
            raise ProtocolViolationError(CloseCode.NOT_INITIALISED, "Unauthorized")
        if id_ in self._subscriptions or id_ in self._awaited:
            if not self._protocol.replaces_operations:
                # A close frame's reason holds 123 bytes.
                raise ProtocolViolationError(
                    CloseCode.ID_IN_USE, f"Subscriber for {id_!s:.20} already exists"
                )
            self._stop(id_)
        context = self._runner.make_context(*self._client)
        try:
            if message.refusal:
                raise message.refusal
            operation = await self._runner.prepare(read_request(message.payload), context)
            self._check_operation_limit(operation)
        except PersistedQueryNotFoundError as miss:
            # Apollo Kotlin retries only on a result's errors. It does so under the same id, so a
            # `complete` would end its retry.
            body = self._runner.refuse(miss, context).body
            await self._stream.send(_result_frame(self._result_prefix(id_), body))
            return
        except Exception as error:
            await self._send_failure(id_, self._runner.refuse(error, context))
            return
        if operation.is_subscription:
            self._subscriptions[id_] = self._stream.start(self._subscribe(id_, operation))
        else:
            task = self._stream.start(self._execute(id_, operation), interruptible=False)
            self._awaited[id_] = task
            self._running.add(task)
            task.add_done_callback(self._running.discard)
            if operation.definition.operation is OperationType.QUERY:
                self._queries.add(task)
                task.add_done_callback(self._queries.discard)

    def _check_operation_limit(self, operation: Operation) -> None:
        limit = self._settings.max_subscriptions_per_socket
        if operation.is_subscription:
            if len(self._subscriptions) >= limit:
                raise fault(FaultCode.TOO_MANY_SUBSCRIPTIONS, "too_many_subscriptions", limit=limit)
        elif len(self._running) >= limit:
            raise fault(
                FaultCode.RATE_LIMITED, "too_many_operations", limit=limit, retry_after_seconds=1
            )

    def _stop(self, id_: OperationId) -> None:
        if (task := self._awaited.pop(id_, None)) and task in self._queries:
            task.cancel()
        if subscription := self._subscriptions.pop(id_, None):
            subscription.cancel()

    async def _execute(self, id_: OperationId, operation: Operation) -> None:
        async with Turn(self._workload, operation.cost) as turn:
            await give_way()
            reply = await self._runner.execute(operation, turn)
            if self._awaited.get(id_) is asyncio.current_task():
                del self._awaited[id_]
                await self._stream.send(_result_frame(self._result_prefix(id_), reply.body))
                await self._stream.send(_frame(id=id_, type="complete"))

    async def _subscribe(self, id_: OperationId, operation: Operation) -> None:
        prefix, send = self._result_prefix(id_), self._stream.send
        failure = await self._runner.subscribe(
            operation, lambda body: send(_result_frame(prefix, body)), self._workload
        )
        if self._subscriptions.get(id_) is not asyncio.current_task():
            return
        del self._subscriptions[id_]
        if failure:
            await self._send_failure(id_, failure)
        else:
            await send(_frame(id=id_, type="complete"))

    async def _send_failure(self, id_: OperationId, failure: Reply) -> None:
        payload = failure.errors if self._protocol.lists_errors else failure.errors[0]
        await self._stream.send(_frame(id=id_, type="error", payload=payload))

    def _result_prefix(self, id_: OperationId) -> bytes:
        envelope = msgspec.json.encode({"id": id_, "type": self._protocol.result})
        return envelope[:-1] + b',"payload":'


def _frame(**fields: Any) -> Message:
    return {"type": "websocket.send", "text": msgspec.json.encode(fields).decode()}


def _result_frame(prefix: bytes, body: bytes) -> Message:
    return {"type": "websocket.send", "text": b"".join((prefix, body, b"}")).decode()}


def _close(code: CloseCode, reason: str) -> Message:
    return {"type": "websocket.close", "code": code.value, "reason": reason}

"""Results streamed in an HTTP response: server-sent events, or Apollo's multipart format."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from starlette.types import Message, Receive

from service.graphql.operations.errors import fault
from service.graphql.operations.runner import Operation, Reply, Runner
from service.graphql.operations.workload import Workload
from service.http.live import Ending, LiveConnection
from service.model.errors import FaultCode


@dataclass(frozen=True, slots=True)
class StreamFormat:
    """The bytes that frame results in one kind of streamed response."""

    content_type: bytes
    opening: bytes
    heartbeat: bytes
    result: Callable[[bytes], bytes]
    completion: bytes
    # Given a response with only errors, the last words of a stream that the client should resume.
    interruption: Callable[[bytes], bytes]


def _part(body: bytes) -> bytes:
    """Frames a body as one part of a multipart response.

    The boundary that ends it is sent with it, since clients read no part until they see that.
    """
    return b"\r\ncontent-type: application/json\r\n\r\n%b\r\n--graphql" % body


EVENT_STREAM = StreamFormat(
    content_type=b"text/event-stream; charset=utf-8",
    opening=b":\n\n",
    heartbeat=b":\n\n",
    result=lambda body: b"event: next\ndata: %b\n\n" % body,
    completion=b"event: complete\ndata:\n\n",
    # Clients reconnect by themselves when a stream ends without `complete`.
    interruption=lambda _: b"",
)
MULTIPART = StreamFormat(
    # Apollo iOS compares the last parameter as it stands, so its value must have no quotes.
    content_type=b'multipart/mixed; boundary="graphql"; subscriptionSpec=1.0',
    opening=b"\r\n--graphql" + _part(b"{}"),
    heartbeat=_part(b"{}"),
    result=lambda body: _part(b'{"payload":%b}' % body),
    completion=b"--\r\n",
    interruption=lambda errors: _part(b'{"payload":null,' + errors[1:]) + b"\r\n",
)


class StreamedResponse:
    def __init__(
        self, runner: Runner, stream: LiveConnection, stream_format: StreamFormat, context: Any
    ) -> None:
        self._runner = runner
        self._stream = stream
        self._format = stream_format
        self._context = context

    async def send(self, outcome: Operation | Reply, receive: Receive) -> None:
        """Runs an operation, or reports in the stream why there is none."""
        stream, stream_format = self._stream, self._format
        headers = [
            (b"content-type", stream_format.content_type),
            (b"cache-control", b"no-store, no-transform"),
            (b"x-accel-buffering", b"no"),
        ]
        await stream.send({"type": "http.response.start", "status": 200, "headers": headers})
        await stream.send(_chunk(stream_format.opening))
        is_subscription = isinstance(outcome, Operation) and outcome.is_subscription
        work = stream.start(self._produce(outcome), interruptible=is_subscription)
        stream.start(self._wait_for_disconnect(receive))
        if await stream.run(lambda: _chunk(stream_format.heartbeat)) is Ending.READER_GONE:
            return
        if work.cancelled() or work.exception():
            error = fault(FaultCode.UNAVAILABLE, "reconnect", retry_after_seconds=1)
            last = stream_format.interruption(self._runner.refuse(error, self._context).body)
        else:
            last = stream_format.completion
        await stream.send({"type": "http.response.body", "body": last})

    async def _produce(self, outcome: Operation | Reply) -> None:
        last: Reply | None
        if isinstance(outcome, Reply):
            last = outcome
        elif outcome.is_subscription:
            last = await self._runner.subscribe(outcome, self._deliver, Workload())
        else:
            last = await self._runner.execute(outcome)
        if last:
            await self._deliver(last.body)
        self._stream.end(Ending.FINISHED)

    async def _deliver(self, body: bytes) -> None:
        await self._stream.send(_chunk(self._format.result(body)))

    async def _wait_for_disconnect(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self._stream.end(Ending.READER_GONE)


def _chunk(body: bytes) -> Message:
    return {"type": "http.response.body", "body": body, "more_body": True}

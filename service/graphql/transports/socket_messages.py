"""Reads the messages that a client sends on a WebSocket."""

import json
from typing import Any, NamedTuple

from service.graphql.operations.errors import fault
from service.graphql.operations.requests import decode_json
from service.graphql.transports.socket_protocols import CloseCode, Intent, SocketProtocol
from service.model.errors import FaultCode, ServiceError

_MAX_ID_LENGTH = 200

OperationId = str | int


class ProtocolViolationError(Exception):
    """The client broke the protocol, so its socket is closed."""

    def __init__(self, code: CloseCode, reason: str) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason


class ClientMessage(NamedTuple):
    intent: Intent
    id: OperationId
    payload: Any
    # Why the operation that this message starts cannot be run.
    refusal: ServiceError | None


def read_message(data: bytes, protocol: SocketProtocol, max_bytes: int) -> ClientMessage:
    """Decodes one message, or raises ViolationError if it breaks the protocol.

    A message that starts an operation but is too large or badly encoded comes back with a
    `refusal`, so that only its operation fails and the socket stays open.
    """
    refusal = None
    try:
        if len(data) > max_bytes:
            raise fault(FaultCode.TOO_LARGE, "message_too_large", limit=max_bytes)
        fields = decode_json(data)
    except ServiceError as error:
        # Its tracebacks would hold this frame, and so the session, in a reference cycle.
        error.__context__ = None
        refusal, fields = error.with_traceback(None), _decode_leniently(data)
    if not isinstance(fields, dict):
        fields = {}
    kind = fields.get("type")
    intent = protocol.intents.get(kind) if isinstance(kind, str) else None
    if refusal and refusal.code is FaultCode.TOO_LARGE and intent is not Intent.START:
        raise ProtocolViolationError(
            CloseCode.TOO_LARGE, f"A message may have at most {max_bytes} bytes"
        )
    if intent is None or (refusal and intent is not Intent.START):
        raise ProtocolViolationError(
            CloseCode.BAD_MESSAGE, "Expected a JSON object with a known type"
        )
    id_ = fields.get("id", "")
    if intent in (Intent.START, Intent.STOP) and not _is_id(id_):
        raise ProtocolViolationError(
            CloseCode.BAD_MESSAGE, "The message needs a short, printable id"
        )
    return ClientMessage(intent, id_, fields.get("payload"), refusal)


def _decode_leniently(data: bytes) -> Any:
    """Decodes a refused message, only to learn which operation it was for.

    Unlike `decode_json`, this decoder accepts half of a surrogate pair.
    """
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None


def _is_id(value: Any) -> bool:
    if isinstance(value, str):
        return 0 < len(value) <= _MAX_ID_LENGTH and value.isprintable()
    return type(value) is int

"""Stored records as MessagePack, each behind the version of its format."""

from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.msgpack import Decoder

from service.model.errors import FaultCode, ServiceError
from service.store.redis.unknown_fields import keep_unknown_fields

FORMAT = 1
# Of the parts of a compacted table, which hold records of the first format.
COMPACT_FORMAT = 3

T = TypeVar("T")

pack = msgspec.msgpack.Encoder().encode


class UnreadableRecordError(Exception):
    """A stored record cannot be read. Unless a subclass says otherwise, it is damaged."""


class UnknownRecordError(ServiceError, UnreadableRecordError):
    """The record is sound, but it needs a later release or a game that is not hosted here.

    Another node may be able to read it, so a client is told to try again.
    """

    def __init__(self, key: str = "needs_another_node", /, **details: Any) -> None:
        super().__init__(FaultCode.UNAVAILABLE, f"errors.{key}", retry_after_seconds=1, **details)


class Envelope(Struct, array_like=True):
    """What every record begins with. The body is decoded once its kind is known."""

    format: int
    kind: str
    body: Raw


class Stored(NamedTuple, Generic[T]):
    """A value, and the bytes that it was read from, which may hold more than this release knows."""

    value: T
    data: bytes


@cache
def _decoder(value_type: Any) -> Decoder[Any]:
    return Decoder(value_type)


def unpack(data: bytes | Raw, value_type: Any) -> Any:
    """Decode MessagePack as a type, passing over fields that the type does not have."""
    try:
        return _decoder(value_type).decode(data)
    except msgspec.DecodeError as error:
        # msgspec's message may quote a secret, so it goes no further.
        is_new_member = str(error).startswith("Invalid enum value")
        raise UnknownRecordError() if is_new_member else UnreadableRecordError() from None


def open_envelope(data: bytes) -> Envelope:
    """Return a record's envelope, or refuse a format that this release does not know."""
    envelope: Envelope = unpack(data, Envelope)
    if envelope.format != FORMAT:
        raise UnknownRecordError
    return envelope


def encode(kind: str, value: object) -> bytes:
    return pack((FORMAT, kind, value))


def decode(data: bytes, kind: str, value_type: type[T]) -> T:
    envelope = open_envelope(data)
    if envelope.kind != kind:
        raise UnknownRecordError
    value: T = unpack(envelope.body, value_type)
    return value


def rewrite(kind: str, old: Stored[T] | None, new: T) -> bytes:
    """Encode the value that replaces `old`, keeping the fields that a later release gave it."""
    if old is None:
        return encode(kind, new)
    return keep_unknown_fields(old.data, encode(kind, old.value), encode(kind, new))

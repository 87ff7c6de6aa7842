"""Stored records as MessagePack, each behind the version of its format."""

from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.msgpack import Decoder

from engine.game import Event, MovePlayed
from engine.registry import GAMES
from service.model.log import TABLE_EVENT_TYPES, Entry, PlayedMove
from service.model.table import Table

FORMAT = 1

T = TypeVar("T")

_pack = msgspec.msgpack.Encoder().encode


class UnreadableRecordError(Exception):
    """Damaged, or written by a later release."""


class _Envelope(Struct, array_like=True):
    format: int
    kind: str
    body: Raw


class _StoredEntry(Struct, array_like=True):
    format: int
    kind: str
    body: Raw
    at: int
    move_number: int | None
    by_bot: bool
    # On a commit's first entry only.
    commit: bytes


class _StoredMove(Struct):
    seat: int
    notation: str


@cache
def _decoder(value_type: Any) -> Decoder[Any]:
    return Decoder(value_type)


def _unpack(data: bytes | Raw, value_type: Any) -> Any:
    try:
        return _decoder(value_type).decode(data)
    except msgspec.DecodeError:
        # msgspec's message may quote a secret.
        raise UnreadableRecordError from None


def _type_for(record: _Envelope | _StoredEntry, types: dict[str, Any]) -> Any:
    if record.format != FORMAT or record.kind not in types:
        raise UnreadableRecordError
    return types[record.kind]


def encode(kind: str, value: object) -> bytes:
    return _pack((FORMAT, kind, value))


def decode(data: bytes, kind: str, value_type: type[T]) -> T:
    envelope = _unpack(data, _Envelope)
    value: T = _unpack(envelope.body, _type_for(envelope, {kind: value_type}))
    return value


@cache
def _table_type(game: str) -> Any:
    return Table[GAMES[game].options_type, GAMES[game].state_type]  # type: ignore[misc]


def encode_table(table: Table) -> bytes:
    return encode(table.game, table)


def decode_table(data: bytes) -> Table:
    envelope = _unpack(data, _Envelope)
    game = _type_for(envelope, GAMES)
    table: Table = _unpack(envelope.body, _table_type(game.key))
    if table.rules_version != game.rules_version:
        raise UnreadableRecordError
    return table


@cache
def _event_types(game: str) -> dict[str, Any]:
    types: tuple[type[Event], ...] = (*TABLE_EVENT_TYPES, *GAMES[game].event_types)
    return {**{event.kind: event for event in types}, MovePlayed.kind: _StoredMove}


def encode_entry(entry: Entry, commit: bytes) -> bytes:
    event = entry.event
    body = _StoredMove(event.seat, event.move.notation) if isinstance(event, MovePlayed) else event
    return _pack((FORMAT, event.kind, body, entry.at, entry.move_number, entry.by_bot, commit))


def decode_entry(data: bytes, game: str, version: int) -> Entry:
    stored = _unpack(data, _StoredEntry)
    body: Event | _StoredMove = _unpack(stored.body, _type_for(stored, _event_types(game)))
    if isinstance(body, _StoredMove):
        body = MovePlayed(body.seat, GAMES[game].parse_move(body.notation))
    return Entry(version, stored.at, body, stored.move_number, stored.by_bot)


def encode_move(move: PlayedMove) -> bytes:
    return encode("move", move)


def decode_move(data: bytes) -> PlayedMove:
    return decode(data, "move", PlayedMove)

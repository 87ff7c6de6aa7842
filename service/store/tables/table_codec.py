"""Tables, their logs and their moves as stored records."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from engine.errors import MalformedMoveError
from engine.game import Event, MovePlayed
from service.model.catalogue import Catalogue, HostedGame
from service.model.missing_rules import stand_in_for
from service.model.tables.log import TABLE_EVENT_TYPES, Entry, PlayedMove, UnknownEvent
from service.model.tables.table import Snapshot, Table
from service.store.redis import codec
from service.store.redis.codec import FORMAT, Envelope, Stored, UnknownRecordError
from service.store.tables import deflating

# Ends the kind of a try's record, so that a release that would show its seed cannot read it.
_DAILY = ":daily"


class MissingRulesError(UnknownRecordError):
    """The table was made under rules that this process does not host."""

    def __init__(self, table: Table) -> None:
        super().__init__("missing_rules", game=table.game, version=table.rules_version)
        self.is_open = table.is_open
        self.is_ended_by_operator = table.ended_by_operator


class _RulesVersion(Struct):
    """The one field of a table that must be read before the others can be."""

    rules_version: int


class _StoredEntry(Envelope):
    at: int
    move_number: int | None
    by_bot: bool
    # On a commit's first entry only.
    commit: bytes


class _StoredMove(Struct):
    seat: int
    notation: str


def encode_table(table: Table, parent: Snapshot | None = None) -> bytes:
    """Encode a table, keeping whatever a later release stored in its `parent`'s record."""
    kind = table.game + _DAILY if table.daily else table.game
    if parent is None:
        return codec.encode(kind, _stored_part(table))
    old = Stored(_stored_part(parent.table), _plain(parent.stored))
    record = codec.rewrite(kind, old, _stored_part(table))
    return record if old.data is parent.stored else deflating.deflate(table.game, record)


def decode_table(data: bytes, catalogue: Catalogue) -> Table:
    """Decode a table, and give it the rules that it was made under, or else `MissingRules`."""
    envelope = codec.open_envelope(_plain(data))
    version = codec.unpack(envelope.body, _RulesVersion).rules_version
    key = envelope.kind.removesuffix(_DAILY)
    game = catalogue.find(key, version) or stand_in_for(key, version)
    table: Table = codec.unpack(envelope.body, _table_type(game))
    force_setattr(table, "hosted", game)
    return table


def encode_entry(entry: Entry, commit: bytes) -> bytes:
    kind, body = entry.event.kind, stored_body(entry.event)
    return codec.pack((FORMAT, kind, body, entry.at, entry.move_number, entry.by_bot, commit))


def stored_body(event: Event) -> object:
    return _StoredMove(event.seat, event.move.notation) if isinstance(event, MovePlayed) else event


def decode_entry(data: bytes, game: HostedGame, version: int, before: Entry | None = None) -> Entry:
    """Decode the entry that follows `before`. An event from a later release is `UnknownEvent`."""
    stored = codec.unpack(data, _StoredEntry)
    try:
        event = _decode_event(stored, game)
    except (UnknownRecordError, MalformedMoveError):
        event = UnknownEvent(None)
    is_same_move = before and before.is_of_the_game and before.move_number == stored.move_number
    previous = before.event if before and is_same_move else None
    return Entry(
        version, stored.at, event, stored.move_number, stored.by_bot, previous, stored.commit
    )


def decode_entries(
    stored: Sequence[bytes], game: HostedGame, after: int, before: Entry | None = None
) -> list[Entry]:
    """Decode the entries that follow version `after`, whose entry is `before`."""
    entries = []
    for version, data in enumerate(stored, after + 1):
        before = decode_entry(data, game, version, before)
        entries.append(before)
    return entries


def encode_move(move: PlayedMove) -> bytes:
    return codec.encode("move", move if move.place else (move.seat, move.notation, move.by_bot))


def decode_move(data: bytes) -> PlayedMove:
    return codec.decode(data, "move", PlayedMove)


def _plain(record: bytes) -> bytes:
    return deflating.inflate(record) if deflating.is_deflated(record) else record


def _stored_part(table: Table) -> Table:
    return replace(table, hosted=None)


def _decode_event(stored: _StoredEntry, game: HostedGame) -> Event:
    event_type = _event_types(game).get(stored.kind)
    if stored.format != FORMAT or event_type is None:
        raise UnknownRecordError
    body: Event | _StoredMove = codec.unpack(stored.body, event_type)
    if isinstance(body, _StoredMove):
        return MovePlayed(body.seat, game.rules.parse_move(body.notation))
    return body


@cache
def _table_type(game: HostedGame) -> Any:
    return Table[game.rules.options_type, game.rules.state_type]  # type: ignore[name-defined]


@cache
def _event_types(game: HostedGame) -> dict[str, Any]:
    types: tuple[type[Event], ...] = (*TABLE_EVENT_TYPES, *game.rules.event_types)
    return {**{event.kind: event for event in types}, MovePlayed.kind: _StoredMove}

"""Reading and changing tournaments.

A change names each field as it was read, so players who join and results that come in do not get in
each other's way. Each depends on the record too, so none lands in a round that it did not see.
"""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from service.model.errors import UserErrorCode
from service.model.ids import is_tournament_id
from service.model.tournaments.entrants import Entrant
from service.model.tournaments.rounds import Crosstable, Round, Score
from service.model.tournaments.tournament import Stage, Tournament, refusal
from service.model.work import UNDELIVERED_LIFETIME_MS, Notice, WorkKind
from service.store import keys
from service.store.redis import codec
from service.store.redis.codec import Stored
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

# What the channel carries when the record has changed, and not just an entrant or a result.
RECORD_CHANGED = b"record"

_COMMIT = load_script(__file__, "tournament_commit")
_COMMIT_WHEN_FULL = load_script(__file__, "tournament_commit", flags="allow-oom")
_READ = load_script(__file__, "tournament_read")
_GLANCE = load_script(__file__, "tournament_glance", batched=True)
_RECORD, _ENTRANTS, _RESULTS = 1, 2, 3


@dataclass(frozen=True)
class Glance:
    """A tournament's record, and those of its entrants that were asked for."""

    record: Stored[Tournament]
    entrant_count: int
    entrants: Mapping[str, Stored[Entrant]]

    @property
    def tournament(self) -> Tournament:
        return self.record.value

    def entrant(self, key: str | None) -> Entrant | None:
        stored = self.entrants.get(key or "")
        return stored.value if stored else None


@dataclass(frozen=True)
class Reading(Glance):
    """All of a tournament."""

    # The id of its latest commit.
    head: bytes
    # The latest lacks its results until it is over.
    rounds: Sequence[Stored[Round]]
    crosstable: Crosstable


class Result(NamedTuple):
    """How a table of the latest round ended."""

    table_index: int
    scores: tuple[Score, ...]


@dataclass
class Change:
    """What to store. Whatever is left out stays as it is."""

    tournament: Tournament | None = None
    # None takes an entrant out.
    entrants: dict[str, Entrant | None] = field(default_factory=dict)
    # The latest round as it is paired, or with all its results as it ends.
    round: Round | None = None
    # It is stored only if the table has none yet.
    result: Result | None = None
    notices: Sequence[Notice] = ()
    # Whether a worker should see at once what is due. The last result of a round always asks.
    calls_director: bool = False


class TournamentStore:
    def __init__(self, connection: Connection, lifetime_ms: int) -> None:
        self._connection = connection
        self._lifetime_ms = lifetime_ms

    async def glance(self, tournament_id: str, *entrant_keys: str) -> Glance | None:
        if not is_tournament_id(tournament_id):
            return None
        found = await self._connection.run(_GLANCE, _keys(tournament_id)[:2], entrant_keys)
        if not found:
            return None
        record, count, *entrants = found
        stored = {k: _entrant(data) for k, data in zip(entrant_keys, entrants, strict=True) if data}
        return Glance(_record(record), count, stored)

    async def read(self, tournament_id: str, known: Reading | None = None) -> Reading | None:
        """Return all of a tournament. What has not changed since `known` is not decoded again."""
        if not is_tournament_id(tournament_id):
            return None
        found = await self._connection.run(
            _READ, _keys(tournament_id), [known.head if known else b""]
        )
        if len(found) <= 1:
            return known if found else None
        fields, entrant_fields, results = map(_hash, found[1:])
        record = _record(fields["record"])
        decoded = known.entrants if known else {}
        entrants = {
            key: _same(decoded.get(key), data) or _entrant(data)
            for key, data in entrant_fields.items()
        }
        earlier = dict(enumerate(known.rounds if known else (), 1))
        rounds = [
            _same(earlier.get(number), data := fields[f"round:{number}"])
            or Stored(codec.decode(data, "tournament.round", Round), data)
            for number in range(1, record.value.round + 1)
        ]
        played = [each.value for each in rounds]
        if results:
            played[-1] = _with_results(played[-1], results)
        crosstable = Crosstable(record.value, {k: e.value for k, e in entrants.items()}, played)
        return Reading(record, len(entrants), entrants, found[0], rounds, crosstable)

    async def commit(self, basis: Glance | None, change: Change) -> bool:
        """Store a change to what was read, or with no basis a new tournament.

        Return False if something that it rests on has changed, which its own first sending may
        have done. The caller then reads again, and finds out what is left to do.
        """
        after = change.tournament or (basis and basis.tournament)
        assert after, "a new tournament needs a record"
        writes = list(_writes(basis, after, change))
        partition = keys.partition_of(after.id)
        terms = {
            "writes": len(writes),
            "most_entrants": after.plan.max_players,
            "closes_round": bool(change.round) and after.stage is Stage.BETWEEN_ROUNDS,
            "expires_at": str(after.ended_at + self._lifetime_ms) if after.ended_at else "",
            "tables": after.table_count if change.result else 0,
            "calls_director": change.calls_director,
            "direct": keys.work_member(after.id, WorkKind.DIRECT),
            "notify": keys.work_member(after.id, WorkKind.NOTIFY),
            "outbox_ms": str(UNDELIVERED_LIFETIME_MS),
            "work_channel": keys.WORK_CHANNEL,
            "partition": partition,
            "message": RECORD_CHANGED.decode() if change.tournament else "",
        }
        outcome = await self._connection.run(
            _COMMIT_WHEN_FULL if basis else _COMMIT,
            [*_keys(after.id), keys.outbox(after.id), *keys.work(partition)],
            [
                msgspec.json.encode(terms),
                secrets.token_bytes(8),
                *(part for write in writes for part in write),
                *(codec.encode("notice", notice) for notice in change.notices),
            ],
        )
        if outcome < 0:
            raise refusal(UserErrorCode.LIMIT_REACHED, "full", most=after.plan.max_players)
        return bool(outcome)


def _writes(
    basis: Glance | None, after: Tournament, change: Change
) -> Iterator[tuple[int, str, bytes, bytes]]:
    """Yield each field that a change rests on, with its old and new values."""
    record = basis.record if basis else None
    old = _data(record)
    new = codec.rewrite("tournament", record, after) if change.tournament else old
    yield _RECORD, "record", old, new
    for key, entrant in change.entrants.items():
        stored = basis.entrants.get(key) if basis else None
        new = codec.rewrite("tournament.entrant", stored, entrant) if entrant else b""
        yield _ENTRANTS, key, _data(stored), new
    if change.round:
        assert isinstance(basis, Reading), "a round rests on all of the tournament"
        paired = basis.rounds[-1] if len(basis.rounds) == after.round else None
        new = codec.encode("tournament.round", change.round)
        yield _RECORD, f"round:{after.round}", _data(paired), new
    if change.result:
        index, scores = change.result
        yield _RESULTS, str(index), b"", codec.encode("tournament.result", scores)


def _with_results(paired: Round, results: Mapping[str, bytes]) -> Round:
    pairings = list(paired.pairings)
    for index, data in results.items():
        scores = codec.decode(data, "tournament.result", tuple[Score, ...])
        pairings[int(index)] = replace(pairings[int(index)], scores=scores)
    return replace(paired, pairings=tuple(pairings))


def _keys(tournament_id: str) -> list[str]:
    key = keys.tournament(tournament_id)
    return [key, f"{key}:entrants", f"{key}:results"]


def _hash(flat: list[bytes]) -> dict[str, bytes]:
    return dict(zip(map(bytes.decode, flat[::2]), flat[1::2], strict=True))


def _data(stored: Stored[Any] | None) -> bytes:
    return stored.data if stored else b""


def _same(stored: Stored[Any] | None, data: bytes) -> Stored[Any] | None:
    return stored if stored and stored.data == data else None


def _record(data: bytes) -> Stored[Tournament]:
    return Stored(codec.decode(data, "tournament", Tournament), data)


def _entrant(data: bytes) -> Stored[Entrant]:
    return Stored(codec.decode(data, "tournament.entrant", Entrant), data)

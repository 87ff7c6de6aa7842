"""The index of public tables. It is a hint: readers check each table that it names."""

from __future__ import annotations

import hashlib
from typing import Any, NamedTuple

import msgspec

from service.model.catalogue import HostedGame
from service.model.tables.setup import Setup, Visibility
from service.model.tables.table import Status, Table
from service.store import keys
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

_SLOWEST_MATCHED_BOTS_MS = 2000

_PUT = load_script(__file__, "lobby_put", batched=True)
_PUT_EVEN_IF_FULL = load_script(__file__, "lobby_put", batched=True, flags="allow-oom")
_OF_KINDS = load_script(__file__, "lobby_of_kinds")


class Listing(NamedTuple):
    """A table's entry in an index. It holds what never changes, so that a filter need not load the
    table.
    """

    created_at: int
    table_id: str
    game: str
    seats: int
    rated: bool
    clock_seconds: int | None
    # Whatever a later release has added to the end of the member.
    rest: tuple[str, ...] = ()

    @classmethod
    def of(cls, table: Table) -> Listing:
        setup = table.setup
        return cls(
            table.created_at, table.id, table.game, setup.seats, setup.rated, setup.clock_seconds
        )

    @classmethod
    def parse(cls, member: bytes) -> Listing:
        created_at, table_id, game, seats, rated, clock, *rest = member.decode().split(":")
        clock_seconds = int(clock) or None
        return cls(
            int(created_at), table_id, game, int(seats), rated == "1", clock_seconds, (*rest,)
        )

    @property
    def place(self) -> str:
        """The table's place in order of age, which also serves as a cursor."""
        return f"{self.created_at:014}:{self.table_id}"

    @property
    def member(self) -> str:
        known = f"{self.place}:{self.game}:{self.seats}:{self.rated:d}:{self.clock_seconds or 0}"
        return ":".join((known, *self.rest))


class Kinds(NamedTuple):
    """The tables that a reader wants. None stands for any."""

    game: str | None = None
    seats: int | None = None
    rated: bool | None = None
    timed: bool | None = None

    @property
    def pattern(self) -> str:
        """A Lua pattern for them. A game's key has only letters and digits."""
        numbers = (None if each is None else f"{each:d}" for each in self[1:])
        return f"^{':'.join(part or '[^:]+' for part in (self.game, *numbers))}$"


ANY_KIND = Kinds()


def match_index(game: HostedGame, setup: Setup, options: Any, *, of_programs: bool) -> str:
    """Return the name of the index in which quick match looks for tables like this."""
    name = f"match:{game.key}:{setup.seats}:{setup.rated:d}:{setup.turn_seconds or 0}"
    if setup.bank:
        name += f":{setup.bank.seconds}+{setup.bank.increment_seconds}"
    # As clients see them, so that a usual value means the same whether given or left out.
    chosen, usual = (
        msgspec.json.encode(game.api.options(setup.seats, each), enc_hook=repr, order="sorted")
        for each in (options, game.rules.options_type())
    )
    if chosen != usual:
        name += f":{hashlib.sha256(chosen).hexdigest()[:16]}"
    return f"{name}:programs" if of_programs else name


def lobby_indexes_of(table: Table | None) -> set[str]:
    """Return the indexes that list a table: its status's, and for a plain game quick match's."""
    if table is None or table.setup.visibility is not Visibility.PUBLIC or not table.is_open:
        return set()
    if table.status is Status.PLAYING:
        return {table.status}
    if any(seat.reserved_for and not seat.awaits_partner for seat in table.seats):
        return set()
    is_plain = not table.seeded and table.setup.bot_delay_ms <= _SLOWEST_MATCHED_BOTS_MS
    kinds = {person.is_program for person in table.players}
    # Neither a person nor a program is matched to a table that has both.
    if not is_plain or len(kinds) > 1:
        return {table.status}
    index = match_index(table.hosted, table.setup, table.options, of_programs=any(kinds))
    return {table.status, index}


class LobbyStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def add(self, index: str, listing: Listing) -> None:
        await self._connection.run(_PUT, _keys(index), [listing.member, 1])

    async def remove(self, index: str, listing: Listing) -> None:
        await self._connection.run(_PUT_EVEN_IF_FULL, _keys(index), [listing.member, 0])

    async def newest_first(
        self, index: str, before: str | None, count: int, kinds: Kinds = ANY_KIND
    ) -> list[Listing]:
        if kinds == ANY_KIND:
            start = f"({before}" if before else "+"
            members = await self._connection.call(
                "ZRANGE", keys.lobby(index), start, "-", "BYLEX", "REV", "LIMIT", 0, count
            )
        else:
            query = _keys(index), (kinds.pattern, before or "", count)
            while (members := await self._connection.run(_OF_KINDS, *query)) is None:
                await self._connection.run(_PUT_EVEN_IF_FULL, _keys(index), [])
        return [Listing.parse(member) for member in sorted(members, reverse=True)[:count]]


def _keys(index: str) -> list[str]:
    return [keys.lobby(index), keys.lobby_by_kind(index)]

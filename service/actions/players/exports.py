"""Giving a player all that is held about them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Final

from msgspec import Struct

from service.actions.caller import Caller
from service.model.errors import no_such_player
from service.model.instants import format_instant
from service.model.missing_rules import MissingRules
from service.model.paging import check_list_size, parse_number_cursor
from service.model.players.player_data import PlayerData
from service.model.settings import Settings
from service.store.players.identities import IdentityStore
from service.store.players.player_store import PlayerStore
from service.store.redis.clock import Clock
from service.store.seating.memberships import Membership, MembershipStore
from service.store.tables.table_codec import MissingRulesError
from service.store.tables.table_store import TableStore
from service.tables.play.records import GameRecord, record_of

EXPORT_FORMAT: Final = "sobremesa-export"
EXPORT_VERSION = 1


class ExportedPlayer(Struct, rename="camel"):
    """Whose data it is."""

    id: str
    name: str
    is_program: bool


class ExportedTable(Struct, rename="camel"):
    """A table that shows the player."""

    id: str
    joined_at: str
    # Null for a host who has no seat, and for someone who is awaited.
    seat: int | None
    is_host: bool
    has_left: bool
    # A seat is kept for them, which they have not taken.
    is_awaited: bool
    # Without what is still secret from the player. It has no moves if the game never started.
    # Null at a private table that they have left.
    record: GameRecord | None
    # The server no longer hosts the rules of this game, so it has no record.
    lacks_rules: bool
    # Null unless it is this player who wrote it.
    client_metadata: str | None


class PlayerExport(Struct, rename="camel", kw_only=True):
    """All that is held about a player, with one page of their tables."""

    # Always EXPORT_FORMAT. As a literal, it would be a closed enum in generated clients.
    format: str
    version: int
    exported_at: str
    player: ExportedPlayer
    # Each other kind of data by its name, such as `ratings`. Only the first page has them.
    data: dict[str, Any]
    tables: list[ExportedTable]
    next_cursor: str | None


@dataclass(frozen=True)
class Exports:
    players: PlayerStore
    identities: IdentityStore
    memberships: MembershipStore
    tables: TableStore
    player_data: Mapping[str, PlayerData]
    clock: Clock
    settings: Settings

    async def export_my_data(self, caller: Caller, first: int, after: str | None) -> PlayerExport:
        return await self.export_player((await caller.account()).id, first, after)

    async def export_player(
        self, player_id: str, first: int, after: str | None, *, as_spectator: bool = False
    ) -> PlayerExport:
        """Return a player's data with `first` of their tables, the latest joined first.

        A table that cannot be read fails the page, so that no export is silently short.
        `as_spectator` leaves out even the player's own secret choices in unfinished games.
        """
        check_list_size(self.settings, first)
        cursor = parse_number_cursor(after)
        person = await self.players.find(player_id)
        if person is None:
            raise no_such_player()
        listed = await self.memberships.newest_first(
            player_id, "tables", before=cursor, count=first + 1
        )
        # One table at a time, so that other players' requests get in between.
        tables = [
            await self._table(player_id, membership, as_spectator) for membership in listed[:first]
        ]
        return PlayerExport(
            format=EXPORT_FORMAT,
            version=EXPORT_VERSION,
            exported_at=format_instant(self.clock.now()),
            player=ExportedPlayer(person.id, person.name, person.is_program),
            data=await self._data(player_id) if after is None else {},
            tables=list(filter(None, tables)),
            next_cursor=str(listed[first - 1].added_at) if len(listed) > first else None,
        )

    async def _data(self, player_id: str) -> dict[str, Any]:
        identities = [
            {
                "issuer": identity.issuer,
                "externalId": identity.external_id,
                "attachedAt": format_instant(identity.attached_at),
            }
            for identity in await self.identities.of_player(player_id)
        ]
        devices = [
            {
                "deviceId": device.id,
                "signedInAt": device.signed_in_at and format_instant(device.signed_in_at),
                "lastUsedAt": format_instant(device.last_used_at),
                "expiresAt": format_instant(device.expires_at),
            }
            for device in await self.players.devices(player_id)
        ]
        others = {name: await kind.export(player_id) for name, kind in self.player_data.items()}
        return {"identities": identities, "devices": devices, **others}

    async def _table(
        self, player_id: str, membership: Membership, as_spectator: bool
    ) -> ExportedTable | None:
        reading = await self.tables.read(membership.table_id, needs_rules=False)
        if reading is None:
            return None
        table = reading.snapshot.table
        lacks_rules = isinstance(table.rules, MissingRules)
        if lacks_rules and table.is_open:
            raise MissingRulesError(table)
        is_awaited = any(seat.told_id == player_id for seat in table.seats)
        is_author = table.setup.has_metadata_by(player_id)
        if not (is_awaited or is_author or table.shows_player(player_id)):
            return None
        seat = table.seat_showing(player_id)
        record = None
        if table.is_visible_to(player_id) and not lacks_rules:
            moves = await self.tables.moves(table, 0, table.move_count)
            # Whoever left sees no more of the game than a spectator.
            record = record_of(table, moves, None if as_spectator else table.seat_of(player_id))
        return ExportedTable(
            id=table.id,
            joined_at=format_instant(membership.added_at),
            seat=seat,
            is_host=table.is_host(player_id),
            has_left=not (is_awaited or table.has_member(player_id)),
            is_awaited=is_awaited,
            record=record,
            lacks_rules=lacks_rules,
            client_metadata=table.setup.client_metadata if is_author else None,
        )

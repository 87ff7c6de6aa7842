"""Opening a table for named players, as a league or a tournament does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from service.actions.operator.auditing import Auditing
from service.actions.operator.support import Support
from service.actions.seating.my_tables import MyTables
from service.actions.seating.opening import Opening
from service.model import ids
from service.model.errors import FaultCode, ServiceError, UserErrorCode
from service.model.operator.audit import AuditAction
from service.model.operator.metadata import encode_metadata
from service.model.players.player import Account, Person
from service.model.requests import RequestMark, request_mark
from service.model.settings import Settings
from service.model.tables.setup import Setup
from service.model.tables.table import Snapshot, Table
from service.runtime.committer import Committer
from service.store.operator.secret import OperatorSecret
from service.store.players.player_store import PlayerStore
from service.store.safety.bans import BanStore
from service.tables.operator.pairing import paired_draft
from service.tables.seating.creation import check_seeds
from service.tables.seating.set_position import check_moves


@dataclass(frozen=True)
class Pairing:
    opening: Opening
    my_tables: MyTables
    support: Support
    committer: Committer
    players: PlayerStore
    bans: BanStore
    secret: OperatorSecret
    auditing: Auditing
    settings: Settings

    async def pair(
        self,
        key_id: str,
        game_key: str,
        setup: Setup,
        player_ids: Sequence[str],
        *,
        options_by_game: Mapping[str, Any],
        seed: str | None = None,
        moves: Sequence[str] = (),
        metadata: dict[str, Any] | None = None,
        is_binding: bool = False,
        request_id: str | None = None,
    ) -> Snapshot:
        """Open a table with these players in its first seats, in order. The first is its host."""
        game = self.opening.catalogue[game_key]
        options = self.opening.checked_options(game, setup, options_by_game)
        check_seeds(setup, seed)
        check_moves(moves, seed)
        _check_players(player_ids, setup)
        note = encode_metadata(metadata)
        request = await self._mark(
            request_id, game.key, setup, options, seed, player_ids, note, is_binding, *moves
        )
        table_id = ids.new_table_id(request.key if request else None)
        if repeat := await self.committer.find_repeat(table_id, request):
            return repeat
        await self.opening.pauses.require_open(game.key)
        await self.opening.rates.memory.require_room()
        people = [await self._eligible(player_id, setup) for player_id in player_ids]
        setup = await self.opening.match_me.settle(people[0].id, game.key, setup)
        async with self.auditing.record(
            key_id, AuditAction.PAIR, player_ids=tuple(player_ids), table_id=table_id, game=game.key
        ):
            table = await self.opening.new_table(table_id, game, setup, options, seed, moves)
            table = replace(table, metadata=note, is_binding=is_binding)
            created = await self._open(table, people, request)
            # If it exists, the same request id got there first, perhaps with other input.
            created = created or await self.committer.find_repeat(table_id, request)
            return created or await self.support.load(table_id)

    async def _mark(self, request_id: str | None, *arguments: object) -> RequestMark | None:
        if request_id is None:
            return None
        operator = Account(Person("operator", ""), await self.secret.read())
        return request_mark(operator, "pair", request_id, *arguments)

    async def _eligible(self, player_id: str, setup: Setup) -> Person:
        account = await self.players.find_account(player_id)
        if account is None:
            raise _refusal(UserErrorCode.NOT_FOUND, "unknown_player", id=player_id)
        if await self.bans.find(player_id):
            raise _refusal(UserErrorCode.NOT_ALLOWED, "player_is_banned", id=player_id)
        if setup.rated and self.settings.rated_needs_identity and not account.has_identity:
            raise _refusal(UserErrorCode.NOT_ALLOWED, "player_needs_identity", id=player_id)
        return account.person

    async def _open(
        self, table: Table, people: list[Person], request: RequestMark | None
    ) -> Snapshot | None:
        try:
            for person in people:
                await self._admit(person.id, table.id)
            return await self.committer.create(paired_draft(table, people), request)
        except ServiceError as error:
            if error.code is not FaultCode.UNAUTHENTICATED:
                raise
            # That refusal is meant for a player. To a backend it would mean that its key is wrong.
            raise _refusal(UserErrorCode.NOT_ALLOWED, "player_just_removed") from None

    async def _admit(self, player_id: str, table_id: str) -> None:
        try:
            await self.my_tables.admit(player_id, table_id)
        except ServiceError as error:
            if error.code is not UserErrorCode.LIMIT_REACHED:
                raise
            most = self.settings.max_open_tables
            raise _refusal(
                UserErrorCode.LIMIT_REACHED, "player_is_busy", id=player_id, most=most
            ) from None


def _check_players(player_ids: Sequence[str], setup: Setup) -> None:
    room = setup.seats - len(setup.bots)
    if not player_ids:
        raise _refusal(UserErrorCode.INVALID_INPUT, "no_players")
    if len(player_ids) > room:
        raise _refusal(
            UserErrorCode.INVALID_INPUT, "too_many_players", count=len(player_ids), room=room
        )
    if len(set(player_ids)) < len(player_ids):
        raise _refusal(UserErrorCode.INVALID_INPUT, "player_twice")


def _refusal(code: UserErrorCode, key: str, **details: Any) -> ServiceError:
    return ServiceError(code, f"operator.{key}", field="players", **details)

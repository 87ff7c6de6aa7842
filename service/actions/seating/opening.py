"""Opening a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from service.actions.caller import Caller
from service.actions.coach.match_me import MatchMe
from service.actions.play.reading import TableReader
from service.actions.safety.storage import MOVE_BYTES, claim_storage, table_bytes
from service.actions.seating.my_tables import MyTables
from service.actions.seating.pauses import Pauses
from service.model import ids
from service.model.catalogue import Catalogue, HostedGame
from service.model.errors import invalid, unavailable
from service.model.players.player import Account
from service.model.requests import RequestMark, request_mark
from service.model.settings import Settings
from service.model.tables.seat import Invitee, Seat
from service.model.tables.setup import Setup
from service.model.tables.table import Snapshot, Table, days_to_ms
from service.pacing import give_way
from service.runtime.committer import Committer
from service.store.redis.clock import Clock
from service.store.safety.rates import Rate, RateLimiter
from service.store.seating.invite_codes import InviteCodeStore
from service.tables.draft import Draft
from service.tables.matchmaking import parties
from service.tables.refusals import require_rated_play
from service.tables.seating import creation, seat_filling, set_position

_CODE_ATTEMPTS = 20


@dataclass(frozen=True)
class Opening:
    catalogue: Catalogue
    reader: TableReader
    committer: Committer
    my_tables: MyTables
    codes: InviteCodeStore
    rates: RateLimiter
    clock: Clock
    settings: Settings
    match_me: MatchMe
    pauses: Pauses

    async def create_table(
        self,
        caller: Caller,
        game_key: str,
        setup: Setup,
        *,
        options_by_game: Mapping[str, Any],
        seed: str | None = None,
        moves: Sequence[str] = (),
        request_id: str | None = None,
    ) -> Snapshot:
        """Open a table with the caller as its host.

        `options_by_game` holds the engine's options for each game that the client gave any for.
        """
        account, game = await caller.account(), self.catalogue[game_key]
        options = self.checked_options(game, setup, options_by_game)
        creation.check_seeds(setup, seed)
        set_position.check_moves(moves, seed)
        request = request_mark(
            account, "create", request_id, game.key, setup, options, seed, *moves
        )
        table_id = ids.new_table_id(request.key if request else None)
        if repeat := await self.committer.find_repeat(table_id, request):
            return repeat
        await self.rates.spend(Rate.TABLE, account.id)
        await self.pauses.require_open(game.key, caller.translator)
        size = table_bytes(game.rules, setup, options) + len(moves) * MOVE_BYTES
        await claim_storage(self.rates, caller, size)
        if setup.client_metadata is not None:
            setup = replace(setup, metadata_author=ids.fingerprint(account.id))
        setup = await self.match_me.settle(account.id, game.key, setup)
        table = await self.new_table(table_id, game, setup, options, seed, moves)
        created = await self.open_table(account, table, request)
        return created or await self.reader.load_visible(caller, table_id)

    def checked_options(
        self, game: HostedGame, setup: Setup, options_by_game: Mapping[str, Any]
    ) -> Any:
        """Return the game's options, or refuse them or the setup."""
        for other in options_by_game.keys() - {game.key}:
            other_name = self.catalogue[other].rules.name
            raise invalid(other, "other_games_options", other=other_name, game=game.rules.name)
        options = options_by_game.get(game.key) or game.rules.options_type()
        creation.check_setup(game, setup, options)
        return options

    async def new_table(
        self,
        table_id: str,
        game: HostedGame,
        setup: Setup,
        options: Any,
        seed: str | None = None,
        moves: Sequence[str] = (),
    ) -> Table:
        """Return an empty table with an invite code of its own. It is not stored yet."""
        table = creation.empty_table(
            table_id, game, setup, options, seed=seed, invite_code="", now=self.clock.now()
        )
        table = await _with_preset_moves(table, moves) if moves else table
        return replace(table, invite_code=await self._reserve_invite_code(table_id))

    async def open_table(
        self,
        host: Account,
        table: Table,
        request: RequestMark | None = None,
        old_seats: tuple[Seat, ...] = (),
        partners: Sequence[Invitee] = (),
    ) -> Snapshot | None:
        """Store a new table with its host and bots seated. Return None if it exists already."""
        require_rated_play(table, host, self.settings)
        await self.my_tables.admit(host.id, table.id)
        try:
            draft = (
                parties.first_draft(table, host.person, partners)
                if partners
                else creation.first_draft(table, host.person, old_seats)
            )
        except Exception as error:
            await self.committer.note_fault(table, error)
            raise
        await self.my_tables.list_invitation(partners, table.id, "partnerIds")
        return await self.committer.create(draft, request)

    async def _reserve_invite_code(self, table_id: str) -> str:
        # A day beyond the longest wait, so that a repeated join still finds the table.
        lifetime_ms = days_to_ms(self.settings.waiting_table_days + 1)
        return await self.reserve_invite_code(table_id, lifetime_ms)

    async def reserve_invite_code(self, owner_id: str, lifetime_ms: int) -> str:
        """Return a new code that leads to a table or a tournament."""
        for _ in range(_CODE_ATTEMPTS):
            code = ids.new_code(ids.INVITE_CODE_LENGTH)
            if await self.codes.reserve(code, owner_id, lifetime_ms):
                return code
        raise unavailable()


async def _with_preset_moves(table: Table, moves: Sequence[str]) -> Table:
    """Try the moves on a copy of the table, so that its game cannot fail to start later."""
    trial = Draft(table, table.created_at)
    seat_filling.fill_and_start(trial)
    for notation in moves:
        set_position.play_preset_move(trial, notation)
        await give_way()
    return replace(table, preset_move_count=len(moves), moves_to_preset=tuple(moves))

"""What a client gives to host or enter a tournament."""

from functools import partial

import strawberry
from strawberry.types import get_object_definition

from service.actions.bundle import ApiCaller
from service.actions.tournaments.finding import Summary, TournamentFilter
from service.actions.tournaments.hosting import Proposal
from service.api.declare import field, given, optional
from service.api.games.game_types import GameKind
from service.api.seating.setup import REQUEST_ID, CreateTableInput
from service.api.tournaments.enums import OddPlayers, TournamentStatus
from service.model.catalogue import Catalogue
from service.model.instants import Instant
from service.model.tournaments.tournament import Plan
from service.tables.tournaments import plans

_TOURNAMENT = "The tournament."
TABLE = (
    "Each of its tables: the game, seats, clock, options, bots' level and whether it is rated. "
    f"With no clock given, a turn has {plans.DEFAULT_TURN_SECONDS} seconds. There are no hints, "
    "and whatever would choose a table's players, seats or deal is refused."
)
MINE = "If true, those that the viewer hosts or has entered, in place of the public ones."


@strawberry.input(description="A new public tournament.")
class PublicTournamentInput:
    table: CreateTableInput = field(TABLE)
    rounds: int = field(f"From 1 to {plans.MAX_ROUNDS}.")
    name: str | None = optional("Up to 40 characters.")
    starts_at: Instant | None = optional(
        f"Within {plans.MAX_DAYS_AHEAD} days. If left out, it starts when it is full or when its "
        "host says so."
    )
    max_players: int = field(
        f"From 2 to {plans.MAX_PLAYERS}. As many as a table has seats makes it a match.",
        default=plans.MAX_PLAYERS,
    )
    break_seconds: int = field("The rest between two rounds; a week at most.", default=15)
    odd_players: OddPlayers = field(
        "What is done when the players do not fill the tables.", default=OddPlayers.BOTS
    )
    ends_when_decided: bool = field(
        "End once nobody can catch the leader, as a best of three does.", default=False
    )
    allows_programs: bool = field("Whether players that are programs may enter.", default=False)
    request_id: str | None = optional(REQUEST_ID)

    def proposal(self, catalogue: Catalogue, *, is_public: bool) -> Proposal:
        table = self.table
        plan = Plan(
            game=table.game,
            setup=plans.tournament_setup(
                table.setup(), seed=given(table.seed) is not None, moves=table.moves
            ),
            rounds=self.rounds,
            max_players=self.max_players,
            break_seconds=self.break_seconds,
            odd_players=self.odd_players,
            ends_when_decided=self.ends_when_decided,
            allows_programs=self.allows_programs,
            is_public=is_public,
        )
        options = table.options_by_game(catalogue)
        return Proposal(
            plan, options, given(self.name), given(self.starts_at), given(self.request_id)
        )


@strawberry.input(description="A new private tournament, which players enter by its code.")
class CreateTournamentInput(PublicTournamentInput):
    host_plays: bool = field("If false the host only runs it, as a teacher would.", default=True)

    async def carry_out(self, caller: ApiCaller) -> Summary:
        proposal = self.proposal(caller.actions.catalogue, is_public=False)
        hosting = caller.actions.tournaments.hosting
        return await hosting.create(caller, proposal, host_plays=self.host_plays)


def with_table_input(base: type, table_input: type) -> type:
    """Return the input with a catalogue's own type for its `table`, as REST needs it."""
    namespace = {"__annotations__": {"table": table_input}, "table": field(TABLE)}
    whole = type(base.__name__, (base,), {"__module__": __name__, **namespace})
    return strawberry.input(whole, description=get_object_definition(base, strict=True).description)


@strawberry.input(description="Give the tournament's id, or for a private one its invite code.")
class JoinTournamentInput:
    tournament_id: strawberry.ID | None = optional(_TOURNAMENT)
    invite_code: str | None = optional("In any letter case. One who comes back does not need it.")


@strawberry.input(description="The tournament to leave.")
class WithdrawFromTournamentInput:
    tournament_id: strawberry.ID = field(_TOURNAMENT)


@strawberry.input(description="The tournament to start.")
class StartTournamentInput:
    tournament_id: strawberry.ID = field(_TOURNAMENT)

    async def carry_out(self, caller: ApiCaller) -> Summary:
        hosting = caller.actions.tournaments.hosting
        return await hosting.as_host(caller, self.tournament_id, hosting.start)


@strawberry.input(description="The tournament to end.")
class EndTournamentInput:
    tournament_id: strawberry.ID = field(_TOURNAMENT)

    async def carry_out(self, caller: ApiCaller) -> Summary:
        hosting = caller.actions.tournaments.hosting
        return await hosting.as_host(caller, self.tournament_id, hosting.end)


@strawberry.input(description="The player to take out of a tournament.")
class RemoveTournamentPlayerInput:
    tournament_id: strawberry.ID = field(_TOURNAMENT)
    player_id: strawberry.ID = field("Someone who has entered it.")

    async def carry_out(self, caller: ApiCaller) -> Summary:
        hosting = caller.actions.tournaments.hosting
        remove = partial(hosting.remove, player_id=self.player_id)
        return await hosting.as_host(caller, self.tournament_id, remove)


@strawberry.input(description="Which tournaments to list.")
class TournamentFilterInput:
    statuses: list[TournamentStatus] | None = optional("Only those with one of these.")
    game: GameKind | None = optional("Only this game.")
    mine: bool = field(MINE, default=False)

    def wanted(self) -> TournamentFilter:
        statuses = frozenset(self.statuses or TournamentStatus)
        return TournamentFilter(statuses, given(self.game), self.mine)

"""Making, starting and ending a tournament, and taking a player out of it."""

import secrets
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from engine.sides import teams_of
from service.actions.caller import Caller
from service.actions.safety.storage import TOURNAMENT_BYTES, claim_storage
from service.actions.seating.opening import Opening
from service.actions.tournaments.directing import Director
from service.actions.tournaments.entering import Entering, entry_bytes, require_eligible
from service.actions.tournaments.finding import Finding, Summary
from service.model import ids
from service.model.errors import ServiceError, UserErrorCode, no_such_player
from service.model.players.names import NameMode, NamePolicy
from service.model.players.player import Account
from service.model.requests import RequestMark, is_repeat, request_mark
from service.model.tables.table import days_to_ms
from service.model.tournaments.entrants import Entrant, EntrantStatus, entrant_key
from service.model.tournaments.tournament import Plan, Stage, Tournament, refusal
from service.runtime.tournament_boards import Boards
from service.store.redis import codec
from service.store.safety.rates import Rate
from service.store.tournaments.tournament_store import Change, Glance
from service.tables.tournaments.plans import check_plan, check_start

INVITE_CODE_DAYS = 365
_REMOVALS_KEPT = 100


@dataclass(frozen=True, slots=True)
class Proposal:
    """A tournament as it is asked for."""

    plan: Plan
    options_by_game: Mapping[str, Any]
    name: str | None
    starts_at: int | None
    request_id: str | None


@dataclass(frozen=True)
class Hosting:
    """Each method that takes a caller acts for the host. The others act for whoever may."""

    opening: Opening
    finding: Finding
    entering: Entering
    director: Director
    boards: Boards
    names: NamePolicy

    async def create(self, caller: Caller, proposal: Proposal, *, host_plays: bool) -> Summary:
        account, plan, rates = await caller.account(), proposal.plan, self.opening.rates
        if proposal.name and proposal.name.strip() and self.names.mode is not NameMode.FREE:
            raise refusal(UserErrorCode.NOT_ALLOWED, "no_free_names", "name")
        tournament, request = self.drafted(account, proposal, host_plays)
        if repeat := await self.find_repeat(tournament.id, request, account):
            return repeat
        check_start(proposal.starts_at, tournament.created_at)
        if host_plays:
            require_eligible(plan, account, self.opening.settings)
        await rates.spend(Rate.TABLE, account.id)
        await self.opening.pauses.require_open(plan.game, caller.translator)
        await claim_storage(rates, caller, TOURNAMENT_BYTES + host_plays * entry_bytes(plan))
        await self.entering.list_for(account.id, tournament.id)
        entrants = {entrant_key(account, tournament.id): Entrant(account.id)} if host_plays else {}
        await self.store_new(replace(tournament, host_id=account.id), entrants)
        await self.entering.confirm(account.id, tournament.id)
        summary = await self.find_repeat(tournament.id, request, account)
        return summary or await self.finding.load(caller, tournament.id)

    def drafted(
        self, asker: Account, proposal: Proposal, *arguments: object
    ) -> tuple[Tournament, RequestMark | None]:
        """Check a proposal, and return its tournament with no host. It is not stored yet."""
        plan, game = proposal.plan, self.opening.catalogue[proposal.plan.game]
        try:
            options = self.opening.checked_options(game, plan.setup, proposal.options_by_game)
        except ServiceError as error:
            error.field = f"table.{error.field}"
            raise
        check_plan(plan, teams_of(game.rules, plan.setup.seats, options))
        is_named = proposal.name and proposal.name.strip()
        name = self.names.set_by_backend(proposal.name or "") if is_named else None
        asked = (plan, options, name, proposal.starts_at, *arguments)
        request = request_mark(asker, "tournament", proposal.request_id, *asked)
        tournament = Tournament(
            id=ids.new_tournament_id(request.key if request else None),
            plan=plan,
            rules_version=game.rules.rules_version,
            options=codec.pack(options),
            secret=secrets.token_bytes(),
            created_at=self.opening.clock.now(),
            name=name,
            starts_at=proposal.starts_at,
            request_digest=request.input_digest if request else b"",
        )
        return tournament, request

    async def find_repeat(
        self, tournament_id: str, request: RequestMark | None, account: Account | None
    ) -> Summary | None:
        summary = await self.finding.summary(tournament_id, account) if request else None
        is_done = summary and is_repeat(request, summary.tournament.request_digest)
        return summary if is_done else None

    async def store_new(self, tournament: Tournament, entrants: Mapping[str, Entrant]) -> None:
        """List and store a tournament, unless one with its id exists."""
        if tournament.plan.is_public:
            await self.finding.lists.add(None, tournament.id)
        else:
            lifetime_ms = days_to_ms(INVITE_CODE_DAYS)
            code = await self.opening.reserve_invite_code(tournament.id, lifetime_ms)
            tournament = replace(tournament, invite_code=code)
        await self.boards.store.commit(None, Change(tournament, {**entrants}, calls_director=True))

    async def as_host(
        self, caller: Caller, tournament_id: str, act: Callable[[str], Awaitable[None]]
    ) -> Summary:
        """Await `act` if the caller hosts the tournament, and return it as it then is."""
        account = await caller.account()
        if not (await self.finding.load(caller, tournament_id)).is_host:
            raise refusal(UserErrorCode.NOT_ALLOWED, "host_only")
        await self.opening.rates.spend(Rate.TABLE, account.id)
        await act(tournament_id)
        return await self.finding.load(caller, tournament_id)

    async def start(self, tournament_id: str) -> None:
        """Bring the first round forward to now."""
        now = self.opening.clock.now()

        def edit(glance: Glance) -> Change | None:
            tournament = glance.tournament
            if tournament.round:
                return None
            if not tournament.has_rounds_to_pair:
                raise refusal(UserErrorCode.WRONG_STATUS, "no_more_rounds")
            if glance.entrant_count < tournament.fewest_players:
                raise refusal(UserErrorCode.WRONG_STATUS, "too_few_players")
            if tournament.starts_at is not None and tournament.starts_at <= now:
                return None
            return Change(replace(tournament, starts_at=now), calls_director=True)

        await self.boards.change(partial(self.boards.store.glance, tournament_id), edit)

    async def end(self, tournament_id: str) -> None:
        """Pair no more rounds. Games that are under way are played out, and count."""

        def edit(glance: Glance) -> Change | None:
            if not glance.tournament.has_rounds_to_pair:
                return None
            return Change(replace(glance.tournament, is_ending=True), calls_director=True)

        glance = await self.boards.change(partial(self.boards.store.glance, tournament_id), edit)
        if glance.tournament.stage is Stage.BETWEEN_ROUNDS:
            await self.director.advance(tournament_id)

    async def remove(self, tournament_id: str, player_id: str) -> None:
        """Take a player out of the pairings and the standings, and keep them out."""
        if (account := await self.finding.players.find_account(player_id)) is None:
            raise no_such_player()
        key = entrant_key(account, tournament_id)

        def edit(glance: Glance) -> Change | None:
            tournament, entrant = glance.tournament, glance.entrant(key)
            if entrant is None or entrant.status is EntrantStatus.REMOVED:
                return None
            if player_id == tournament.host_id:
                raise refusal(UserErrorCode.INVALID_INPUT, "host_withdraws", "playerId")
            if tournament.round:
                return Change(entrants={key: replace(entrant, status=EntrantStatus.REMOVED)})
            # Before the start their place is freed, so it is the record that keeps them out.
            removed = (*tournament.removed, key)[-_REMOVALS_KEPT:]
            return Change(replace(tournament, removed=removed), {key: None})

        await self.boards.change(partial(self.boards.store.glance, tournament_id, key), edit)

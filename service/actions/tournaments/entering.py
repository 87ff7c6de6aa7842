"""Joining a tournament, coming back to it, and withdrawing."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from service.actions.caller import Caller
from service.actions.safety.storage import NOTE_BYTES, TABLE_BYTES, claim_storage, spend_storage
from service.actions.tournaments.finding import Finding, Summary
from service.actions.tournaments.player_data import TournamentData
from service.model.errors import FaultCode, UserErrorCode, refused
from service.model.players.player import Account
from service.model.settings import Settings
from service.model.tournaments.entrants import Entrant, EntrantStatus, entrant_key
from service.model.tournaments.tournament import Plan, Tournament, refusal
from service.runtime.tournament_boards import Boards
from service.store.safety.blocks import BlockStore
from service.store.safety.rates import Rate, RateLimiter
from service.store.tournaments.lists import TournamentLists
from service.store.tournaments.tournament_store import Change, Glance


def entry_bytes(plan: Plan) -> int:
    """Return what an entrant pays for their share of the tables that workers will open."""
    return plan.rounds * (NOTE_BYTES + TABLE_BYTES // min(plan.setup.seats, 2))


def require_eligible(plan: Plan, account: Account, settings: Settings) -> None:
    if account.person.is_program and not plan.allows_programs:
        raise refusal(UserErrorCode.NOT_ALLOWED, "no_programs")
    if plan.setup.rated and settings.rated_needs_identity and not account.has_identity:
        raise refused(UserErrorCode.NOT_ALLOWED, "rated_needs_identity")


@dataclass(frozen=True)
class Entering:
    finding: Finding
    boards: Boards
    lists: TournamentLists
    data: TournamentData
    blocks: BlockStore
    rates: RateLimiter
    settings: Settings

    async def join(
        self, caller: Caller, tournament_id: str | None, invite_code: str | None
    ) -> Summary:
        """Have the caller paired from the next round on, whether they are new or were away."""
        account = await caller.account()
        found = await self.finding.load(caller, tournament_id, invite_code)
        tournament, key = found.tournament, entrant_key(account, found.tournament.id)
        if _entry(tournament, found.entrant, key, account.id) is None:
            return found
        require_eligible(tournament.plan, account, self.settings)
        await self.rates.spend(Rate.TABLE, account.id)
        if found.entrant:
            await spend_storage(self.rates, caller, account.id, NOTE_BYTES)
        else:
            if tournament.host_id and await self.blocks.made_among(
                tournament.host_id, [account.id]
            ):
                raise refusal(UserErrorCode.NOT_ALLOWED, "kept_out")
            if found.player_count >= tournament.plan.max_players:
                raise refusal(UserErrorCode.LIMIT_REACHED, "full", most=tournament.plan.max_players)
            await claim_storage(self.rates, caller, entry_bytes(tournament.plan))

        def enter(glance: Glance) -> Change | None:
            now = glance.tournament
            if (entrant := _entry(now, glance.entrant(key), key, account.id)) is None:
                return None
            is_awaited = now.starts_at is None or now.gives_up_at is not None
            return Change(entrants={key: entrant}, calls_director=is_awaited)

        await self.list_for(account.id, tournament.id)
        glance = await self._change(tournament.id, key, enter)
        await self.confirm(account.id, tournament.id)
        return await self.finding.summarise(glance, account)

    async def withdraw(self, caller: Caller, tournament_id: str) -> None:
        """Pair the caller no more. Their points stay, and so does a game that is under way."""
        account = await caller.account()
        # One who has left a private tournament before its start can no longer see it.
        if not await self.finding.find(caller, tournament_id):
            if await self.lists.has(account.id, tournament_id):
                return
            await self.finding.load(caller, tournament_id)
        await self.rates.spend(Rate.TABLE, account.id)
        key = entrant_key(account, tournament_id)

        def leave(glance: Glance) -> Change | None:
            entrant, tournament = glance.entrant(key), glance.tournament
            if not entrant or tournament.ended_at or not entrant.may_be_paired_again:
                return None
            left = replace(entrant, status=EntrantStatus.WITHDRAWN) if tournament.round else None
            return Change(entrants={key: left}, calls_director=tournament.gives_up_at is not None)

        await self._change(tournament_id, key, leave)

    async def list_for(self, player_id: str, tournament_id: str) -> None:
        """List a tournament as the player's, before it names them, so that erasure finds it."""
        if not await self.lists.add(player_id, tournament_id):
            raise refused(FaultCode.UNAUTHENTICATED, "token_invalid")

    async def confirm(self, player_id: str, tournament_id: str) -> None:
        """Catch up with a ban or an erasure that came to the tournament before the player did."""
        candidate = await self.lists.candidate(player_id)
        if candidate is None:
            await self.data.erase_from(tournament_id, player_id)
        elif candidate.is_banned:
            await self.data.ban_from(tournament_id, player_id)

    async def _change(
        self, tournament_id: str, key: str, edit: Callable[[Glance], Change | None]
    ) -> Glance:
        return await self.boards.change(partial(self.boards.store.glance, tournament_id, key), edit)


def _entry(
    tournament: Tournament, entrant: Entrant | None, key: str, player_id: str
) -> Entrant | None:
    """Return the entry of a player who joins now, or None if they have it already."""
    if key in tournament.removed or (entrant and entrant.status is EntrantStatus.REMOVED):
        raise refusal(UserErrorCode.NOT_ALLOWED, "kept_out")
    wanted = Entrant(player_id, joined_in_round=tournament.round)
    is_active = entrant is not None and entrant.status is EntrantStatus.ACTIVE
    if entrant == wanted or (is_active and not tournament.has_rounds_to_pair):
        return None
    if not tournament.has_rounds_to_pair:
        raise refusal(UserErrorCode.WRONG_STATUS, "no_more_rounds")
    return wanted

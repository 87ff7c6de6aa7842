"""Finding and listing tournaments, without reading their rounds."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from service.actions.caller import Caller
from service.actions.safety.code_guesses import Guess
from service.actions.seating.lobby import DANGLING_MS
from service.model import ids
from service.model.catalogue import Catalogue
from service.model.errors import UserErrorCode
from service.model.paging import Page, check_list_size, parse_number_cursor
from service.model.players.player import Account, Person
from service.model.settings import Settings
from service.model.tournaments.entrants import Entrant, EntrantStatus, entrant_key
from service.model.tournaments.tournament import (
    Tournament,
    TournamentStatus,
    no_such_tournament,
    refusal,
)
from service.runtime.tournament_boards import TournamentGame, game_of
from service.store.players.player_store import PlayerStore
from service.store.redis.clock import Clock
from service.store.redis.codec import UnknownRecordError
from service.store.safety.rates import RateLimiter
from service.store.seating.invite_codes import InviteCodeStore
from service.store.tournaments.lists import TournamentLists
from service.store.tournaments.tournament_store import Glance, TournamentStore

_MOST_READ_FOR_A_PAGE = 500


@dataclass(frozen=True, slots=True)
class Summary:
    """A tournament as one viewer sees it, apart from its standings."""

    tournament: Tournament
    game: TournamentGame
    player_count: int
    host: Person | None
    is_host: bool
    entrant: Entrant | None

    @property
    def is_member(self) -> bool:
        return is_member(self.is_host, self.entrant)


@dataclass(frozen=True, slots=True)
class TournamentFilter:
    statuses: frozenset[TournamentStatus]
    game: str | None
    mine: bool

    def allows(self, summary: Summary) -> bool:
        tournament = summary.tournament
        is_wanted = tournament.status in self.statuses and self.game in (None, tournament.plan.game)
        return is_wanted and (summary.is_member or not self.mine)


def is_member(is_host: bool, entrant: Entrant | None) -> bool:
    """Tell whether a viewer may see a private tournament, and its code."""
    return is_host or (entrant is not None and entrant.status is not EntrantStatus.REMOVED)


async def account_or_none(caller: Caller) -> Account | None:
    return await caller.account() if caller.token else None


@dataclass(frozen=True)
class Finding:
    store: TournamentStore
    lists: TournamentLists
    codes: InviteCodeStore
    players: PlayerStore
    catalogue: Catalogue
    rates: RateLimiter
    clock: Clock
    settings: Settings

    async def find(
        self, caller: Caller, tournament_id: str | None, invite_code: str | None = None
    ) -> Summary | None:
        """Return a tournament that the caller may see. Whoever has its code may."""
        account = await account_or_none(caller)
        if invite_code:
            summary = await self._find_invited(caller, account, invite_code)
            is_other = summary and tournament_id and summary.tournament.id != tournament_id
            return None if is_other else summary
        if not tournament_id:
            raise refusal(UserErrorCode.INVALID_INPUT, "id_or_code", "tournamentId")
        summary = await self.summary(tournament_id, account)
        is_visible = summary and (summary.tournament.plan.is_public or summary.is_member)
        return summary if is_visible else None

    async def load(
        self, caller: Caller, tournament_id: str | None, invite_code: str | None = None
    ) -> Summary:
        """Return what `find` does, or refuse with NOT_FOUND."""
        if summary := await self.find(caller, tournament_id, invite_code):
            return summary
        if invite_code:
            raise refusal(UserErrorCode.NOT_FOUND, "wrong_code", "inviteCode")
        raise no_such_tournament()

    async def summary(self, tournament_id: str, account: Account | None) -> Summary | None:
        """Return any tournament, even one that this player may not see."""
        if not ids.is_tournament_id(tournament_id):
            return None
        own = [entrant_key(account, tournament_id)] if account else []
        glance = await self.store.glance(tournament_id, *own)
        return await self.summarise(glance, account) if glance else None

    async def summarise(self, glance: Glance, account: Account | None) -> Summary:
        tournament = glance.tournament
        return Summary(
            tournament,
            game_of(tournament, self.catalogue),
            glance.entrant_count,
            host=await self.players.find(tournament.host_id or ""),
            is_host=account is not None and account.id == tournament.host_id,
            entrant=glance.entrant(entrant_key(account, tournament.id)) if account else None,
        )

    async def browse(
        self, caller: Caller, wanted: TournamentFilter, first: int, after: str | None
    ) -> Page[Summary]:
        """Return a page of the public tournaments or of the caller's own, the newest first."""
        account = await (caller.account() if wanted.mine else account_or_none(caller))
        owner = account.id if account and wanted.mine else None
        check_list_size(self.settings, first)
        cursor = parse_number_cursor(after)
        found: list[Summary] = []
        batch_size = max(first + 1, 20)

        async def read(tournament_id: str, listed_at: int) -> Summary | None:
            summary = None
            with suppress(UnknownRecordError):
                summary = await self.summary(tournament_id, account)
                if summary is None and listed_at < self.clock.now() - DANGLING_MS:
                    await self.lists.drop(owner, tournament_id)
            return summary

        for _ in range(0, _MOST_READ_FOR_A_PAGE, batch_size):
            listed = await self.lists.newest_first(owner, cursor, batch_size)
            summaries = await asyncio.gather(*(read(*each) for each in listed))
            for (_, listed_at), summary in zip(listed, summaries, strict=True):
                if summary and wanted.allows(summary):
                    if len(found) == first:
                        return Page(found, str(listed_at + 1))
                    found.append(summary)
                cursor = listed_at
            if len(listed) < batch_size:
                return Page(found, None)
        return Page(found, str(cursor))

    async def _find_invited(
        self, caller: Caller, account: Account | None, invite_code: str
    ) -> Summary | None:
        guess = await Guess.begin(self.rates, caller, "invite")
        code = ids.parse_code(invite_code, ids.INVITE_CODE_LENGTH)
        tournament_id = await self.codes.invited_table(code) if code else None
        summary = await self.summary(tournament_id, account) if tournament_id else None
        is_right = summary is not None and summary.tournament.invite_code == code
        await guess.end(was_right=is_right)
        return summary if is_right else None

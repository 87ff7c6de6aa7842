"""Hosting public tournaments, and stepping in at any."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from service.actions.operator.auditing import Auditing
from service.actions.tournaments.finding import Summary
from service.actions.tournaments.hosting import Hosting, Proposal
from service.model.operator.audit import AuditAction
from service.model.players.player import Account, Person
from service.model.tournaments.tournament import no_such_tournament
from service.store.operator.secret import OperatorSecret
from service.tables.tournaments.plans import check_start


@dataclass(frozen=True)
class OperatorTournaments:
    hosting: Hosting
    secret: OperatorSecret
    auditing: Auditing

    async def create(self, key_id: str, proposal: Proposal) -> Summary:
        hosting, operator = self.hosting, Account(Person("operator", ""), await self.secret.read())
        tournament, request = hosting.drafted(operator, proposal)
        if repeat := await hosting.find_repeat(tournament.id, request, None):
            return repeat
        check_start(proposal.starts_at, tournament.created_at)
        await hosting.opening.rates.memory.require_room()
        facts = {"tournament_id": tournament.id, "game": tournament.plan.game}
        async with self.auditing.record(key_id, AuditAction.CREATE_TOURNAMENT, **facts):
            await hosting.store_new(tournament, {})
        summary = await hosting.find_repeat(tournament.id, request, None)
        return summary or await self.load(tournament.id)

    async def load(self, tournament_id: str) -> Summary:
        """Return a tournament, even a private one, or refuse with NOT_FOUND."""
        if summary := await self.hosting.finding.summary(tournament_id, None):
            return summary
        raise no_such_tournament()

    async def start(self, key_id: str, tournament_id: str) -> Summary:
        action = AuditAction.START_TOURNAMENT
        return await self._audited(key_id, action, tournament_id, self.hosting.start)

    async def end(self, key_id: str, tournament_id: str) -> Summary:
        action = AuditAction.END_TOURNAMENT
        return await self._audited(key_id, action, tournament_id, self.hosting.end)

    async def remove(self, key_id: str, tournament_id: str, player_id: str) -> Summary:
        return await self._audited(
            key_id,
            AuditAction.REMOVE_FROM_TOURNAMENT,
            tournament_id,
            lambda _: self.hosting.remove(tournament_id, player_id),
            player_ids=(player_id,),
        )

    async def _audited(
        self,
        key_id: str,
        action: AuditAction,
        tournament_id: str,
        act: Callable[[str], Awaitable[None]],
        **facts: Any,
    ) -> Summary:
        await self.load(tournament_id)
        async with self.auditing.record(key_id, action, tournament_id=tournament_id, **facts):
            await act(tournament_id)
        return await self.load(tournament_id)

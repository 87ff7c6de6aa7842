"""The root fields for tournaments."""

from collections.abc import Awaitable
from typing import Annotated, TypeVar

import strawberry
from strawberry import UNSET

from service.actions.tournaments.finding import Summary
from service.api.declare import argument, computed, field, given
from service.api.errors import UserError
from service.api.tournaments.inputs import (
    CreateTournamentInput,
    EndTournamentInput,
    JoinTournamentInput,
    RemoveTournamentPlayerInput,
    StartTournamentInput,
    TournamentFilterInput,
    WithdrawFromTournamentInput,
)
from service.api.tournaments.standings import (
    PLAYER,
    ROUND,
    TournamentPairingPage,
    TournamentStandings,
)
from service.api.tournaments.tournament import Tournament, TournamentPage
from service.graphql.arguments import INPUT, READS, After, First
from service.graphql.payloads import DonePayload, Info, attempt, done_payload
from service.model.errors import ServiceError, UserErrorCode

T = TypeVar("T")

# One small read for each entry of a page, and no table is loaded.
_READS_A_PAGE = {"cost": 1000}

TournamentId = Annotated[strawberry.ID, argument("The tournament's id.")]


@strawberry.type(description="The reply to a change to a tournament.")
class TournamentPayload:
    tournament: Tournament | None = field("The tournament, as it is now.")
    error: UserError | None = field("Why the request was refused; null if it succeeded.")


async def _payload(info: Info, action: Awaitable[Summary]) -> TournamentPayload:
    summary, error = await attempt(info.context, action)
    return TournamentPayload(tournament=Tournament.of(summary) if summary else None, error=error)


async def _unless_missing(reading: Awaitable[T]) -> T | None:
    try:
        return await reading
    except ServiceError as error:
        if error.code is not UserErrorCode.NOT_FOUND:
            raise
        return None


@strawberry.type
class TournamentQueries:
    @computed(
        "The public tournaments or the viewer's own, the newest first.", metadata=_READS_A_PAGE
    )
    async def tournaments(
        self,
        info: Info,
        filter: Annotated[
            TournamentFilterInput | None, argument("All public ones if left out.")
        ] = UNSET,
        first: First = 20,
        after: After = UNSET,
    ) -> TournamentPage:
        caller, wanted = info.context, (filter or TournamentFilterInput()).wanted()
        page = await caller.actions.tournaments.finding.browse(caller, wanted, first, given(after))
        return TournamentPage.of(page)

    @computed(
        "A tournament by its id or its code; null if there is none that the viewer may see.",
        metadata=READS,
    )
    async def tournament(
        self,
        info: Info,
        tournament_id: Annotated[strawberry.ID | None, argument("Its id.")] = UNSET,
        invite_code: Annotated[str | None, argument("In any letter case.")] = UNSET,
    ) -> Tournament | None:
        finding = info.context.actions.tournaments.finding
        summary = await finding.find(info.context, given(tournament_id), given(invite_code))
        return Tournament.of(summary) if summary else None

    @computed("The standings; null if the viewer may not see them.", metadata=_READS_A_PAGE)
    async def tournament_standings(
        self, info: Info, tournament_id: TournamentId, first: First = 20, after: After = UNSET
    ) -> TournamentStandings | None:
        following = info.context.actions.tournaments.following
        report = await _unless_missing(
            following.standings(info.context, tournament_id, first, given(after))
        )
        return TournamentStandings.of(report) if report else None

    @computed("Who met whom; null if the viewer may not see it.", metadata=_READS_A_PAGE)
    async def tournament_pairings(
        self,
        info: Info,
        tournament_id: TournamentId,
        round: Annotated[int | None, argument(ROUND)] = UNSET,
        player_id: Annotated[strawberry.ID | None, argument(PLAYER)] = UNSET,
        first: First = 20,
        after: After = UNSET,
    ) -> TournamentPairingPage | None:
        page = await _unless_missing(
            info.context.actions.tournaments.following.pairings(
                info.context, tournament_id, given(round), given(player_id), first, given(after)
            )
        )
        return TournamentPairingPage.of(page) if page else None


@strawberry.type
class TournamentMutations:
    @computed("Makes a private tournament, with the viewer as its host.")
    async def create_tournament(
        self, info: Info, input: Annotated[CreateTournamentInput, INPUT]
    ) -> TournamentPayload:
        return await _payload(info, input.carry_out(info.context))

    @computed("Has the viewer paired from the next round on: at first, late, or after an absence.")
    async def join_tournament(
        self, info: Info, input: Annotated[JoinTournamentInput, INPUT]
    ) -> TournamentPayload:
        entering = info.context.actions.tournaments.entering
        return await _payload(
            info, entering.join(info.context, given(input.tournament_id), given(input.invite_code))
        )

    @computed("Pairs the viewer no more. Their points stay, and so does a game that has begun.")
    async def withdraw_from_tournament(
        self, info: Info, input: Annotated[WithdrawFromTournamentInput, INPUT]
    ) -> DonePayload:
        entering = info.context.actions.tournaments.entering
        return await done_payload(
            info.context, entering.withdraw(info.context, input.tournament_id)
        )

    @computed("For the host: has the first round paired now.")
    async def start_tournament(
        self, info: Info, input: Annotated[StartTournamentInput, INPUT]
    ) -> TournamentPayload:
        return await _payload(info, input.carry_out(info.context))

    @computed("For the host: pairs no more rounds. Games that have begun go on, and count.")
    async def end_tournament(
        self, info: Info, input: Annotated[EndTournamentInput, INPUT]
    ) -> TournamentPayload:
        return await _payload(info, input.carry_out(info.context))

    @computed("For the host: takes a player out of the pairings and the standings, for good.")
    async def remove_tournament_player(
        self, info: Info, input: Annotated[RemoveTournamentPlayerInput, INPUT]
    ) -> TournamentPayload:
        return await _payload(info, input.carry_out(info.context))

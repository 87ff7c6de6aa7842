"""Hosting public tournaments, and stepping in at any."""

from typing import Annotated

from fastapi import APIRouter, Body, Response

from service.api.seating.setup import CreateTableInput, with_game_options
from service.api.tournaments.inputs import PublicTournamentInput, with_table_input
from service.api.tournaments.tournament import Tournament
from service.model.catalogue import Catalogue
from service.rest.inputs import InputReader
from service.rest.operator.access import Operator
from service.rest.operator.describing import changing, reading
from service.rest.parameters import PlayerId, RequestId
from service.rest.routes.tournaments import TOURNAMENT, TournamentId


def router_for(inputs: InputReader, catalogue: Catalogue) -> APIRouter:
    router = APIRouter(prefix="/tournaments")
    whole = with_table_input(PublicTournamentInput, with_game_options(CreateTableInput, catalogue))

    @router.post("", **changing(TOURNAMENT, 409, status=201))
    async def operator_create_tournament(
        operator: Operator,
        wanted: Annotated[PublicTournamentInput, inputs.reads(whole), Body()],
        request_id: RequestId = None,
    ) -> Response:
        """Makes a public tournament, which anyone may find and enter."""
        wanted.request_id = request_id
        proposal = wanted.proposal(catalogue, is_public=True)
        tournament = Tournament.of(await operator.may.tournaments.create(operator.key_id, proposal))
        return operator.reply(TOURNAMENT, tournament, f"/v1/tournaments/{tournament.id}")

    @router.get("/{tournamentId}", **reading(TOURNAMENT.schema, 404))
    async def operator_tournament(operator: Operator, tournament_id: TournamentId) -> Response:
        """Any tournament, private ones too."""
        summary = await operator.may.tournaments.load(tournament_id)
        return operator.reply(TOURNAMENT, Tournament.of(summary))

    @router.post("/{tournamentId}/start", **changing(TOURNAMENT, 404, 409))
    async def operator_start_tournament(
        operator: Operator, tournament_id: TournamentId
    ) -> Response:
        """Has the first round paired now."""
        summary = await operator.may.tournaments.start(operator.key_id, tournament_id)
        return operator.reply(TOURNAMENT, Tournament.of(summary))

    @router.post("/{tournamentId}/end", **changing(TOURNAMENT, 404))
    async def operator_end_tournament(operator: Operator, tournament_id: TournamentId) -> Response:
        """Pairs no more rounds. Games that have begun go on, and count."""
        summary = await operator.may.tournaments.end(operator.key_id, tournament_id)
        return operator.reply(TOURNAMENT, Tournament.of(summary))

    @router.delete("/{tournamentId}/players/{playerId}", **changing(TOURNAMENT, 404))
    async def operator_remove_tournament_player(
        operator: Operator, tournament_id: TournamentId, player_id: PlayerId
    ) -> Response:
        """Takes a player out of the pairings and the standings, for good."""
        summary = await operator.may.tournaments.remove(operator.key_id, tournament_id, player_id)
        return operator.reply(TOURNAMENT, Tournament.of(summary))

    return router

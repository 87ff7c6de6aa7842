"""Hosting, entering and following tournaments."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated, Any

import strawberry
from fastapi import APIRouter, Body, Path, Query, Response

from service.api.games.game_types import GameKind
from service.api.seating.setup import CreateTableInput, with_game_options
from service.api.tournaments.enums import TournamentStatus
from service.api.tournaments.inputs import (
    MINE,
    CreateTournamentInput,
    EndTournamentInput,
    RemoveTournamentPlayerInput,
    StartTournamentInput,
    TournamentFilterInput,
    with_table_input,
)
from service.api.tournaments.standings import (
    PLAYER,
    ROUND,
    TournamentPairingPage,
    TournamentStandings,
)
from service.api.tournaments.tournament import Tournament, TournamentPage
from service.model.catalogue import Catalogue
from service.rest.event_stream import EventStream, message
from service.rest.exchange import Client, no_content
from service.rest.inputs import InputReader
from service.rest.operations import changing, reading, streaming
from service.rest.parameters import After, First, PlayerId, RequestId
from service.rest.schemas import json_type

TOURNAMENT = json_type(Tournament)
PAGE = json_type(TournamentPage)
STANDINGS = json_type(TournamentStandings)
PAIRINGS = json_type(TournamentPairingPage)
_CHANGING = (TOURNAMENT, 403, 404, 409)

TournamentId = Annotated[str, Path(alias="tournamentId", description="The tournament's id.")]
InviteCode = Annotated[str, Path(alias="inviteCode", description="In any letter case.")]

router = APIRouter(prefix="/v1", tags=["Tournaments"])


def router_for(inputs: InputReader, catalogue: Catalogue) -> APIRouter:
    """Return the routes whose inputs depend on the games that are hosted."""
    router = APIRouter(prefix="/v1", tags=["Tournaments"])
    whole = with_table_input(CreateTournamentInput, with_game_options(CreateTableInput, catalogue))

    @router.post("/tournaments", **changing(TOURNAMENT, 403, 409, status=201))
    async def create_tournament(
        client: Client,
        wanted: Annotated[CreateTournamentInput, inputs.reads(whole), Body()],
        request_id: RequestId = None,
    ) -> Response:
        """Makes a private tournament, with the viewer as its host."""
        wanted.request_id = request_id
        tournament = Tournament.of(await wanted.carry_out(client))
        return client.reply(TOURNAMENT, tournament, f"/v1/tournaments/{tournament.id}")

    @router.get("/tournaments", **reading(PAGE.schema))
    async def tournaments(
        client: Client,
        status: Annotated[
            list[Any] | None,
            inputs.reads(list[TournamentStatus]),
            Query(description="Only with this status. Repeat it to allow several."),
        ] = None,
        game: Annotated[Any, inputs.reads(GameKind), Query(description="Only this game.")] = None,
        mine: Annotated[bool, Query(description=MINE)] = False,
        first: First = 20,
        after: After = None,
    ) -> Response:
        """The public tournaments or the viewer's own, the newest first."""
        wanted = TournamentFilterInput(statuses=status, game=game, mine=mine).wanted()
        page = await client.actions.tournaments.finding.browse(client, wanted, first, after)
        return client.reply(PAGE, TournamentPage.of(page))

    return router


@router.get("/tournaments/{tournamentId}", **reading(TOURNAMENT.schema, 404))
async def tournament(client: Client, tournament_id: TournamentId) -> Response:
    """A public tournament, or a private one that the viewer hosts or has entered."""
    summary = await client.actions.tournaments.finding.load(client, tournament_id)
    return client.reply(TOURNAMENT, Tournament.of(summary))


@router.get("/tournament-invitations/{inviteCode}", **reading(TOURNAMENT.schema, 404))
async def tournament_by_code(client: Client, invite_code: InviteCode) -> Response:
    """The tournament that an invite code leads to."""
    summary = await client.actions.tournaments.finding.load(client, None, invite_code)
    return client.reply(TOURNAMENT, Tournament.of(summary))


@router.post("/tournament-invitations/{inviteCode}/join", **changing(*_CHANGING))
async def join_tournament_by_code(client: Client, invite_code: InviteCode) -> Response:
    """Enters the viewer in a private tournament, from its next round on."""
    summary = await client.actions.tournaments.entering.join(client, None, invite_code)
    return client.reply(TOURNAMENT, Tournament.of(summary))


@router.post("/tournaments/{tournamentId}/join", **changing(*_CHANGING))
async def join_tournament(client: Client, tournament_id: TournamentId) -> Response:
    """Has the viewer paired from the next round on: at first, late, or after an absence."""
    summary = await client.actions.tournaments.entering.join(client, tournament_id, None)
    return client.reply(TOURNAMENT, Tournament.of(summary))


@router.post("/tournaments/{tournamentId}/withdraw", **changing(None, 404))
async def withdraw_from_tournament(client: Client, tournament_id: TournamentId) -> Response:
    """Pairs the viewer no more. Their points stay, and so does a game that has begun."""
    await client.actions.tournaments.entering.withdraw(client, tournament_id)
    return no_content()


@router.post("/tournaments/{tournamentId}/start", **changing(*_CHANGING))
async def start_tournament(client: Client, tournament_id: TournamentId) -> Response:
    """For the host: has the first round paired now."""
    wanted = StartTournamentInput(tournament_id=strawberry.ID(tournament_id))
    return client.reply(TOURNAMENT, Tournament.of(await wanted.carry_out(client)))


@router.post("/tournaments/{tournamentId}/end", **changing(*_CHANGING))
async def end_tournament(client: Client, tournament_id: TournamentId) -> Response:
    """For the host: pairs no more rounds. Games that have begun go on, and count."""
    wanted = EndTournamentInput(tournament_id=strawberry.ID(tournament_id))
    return client.reply(TOURNAMENT, Tournament.of(await wanted.carry_out(client)))


@router.delete("/tournaments/{tournamentId}/players/{playerId}", **changing(*_CHANGING))
async def remove_tournament_player(
    client: Client, tournament_id: TournamentId, player_id: PlayerId
) -> Response:
    """For the host: takes a player out of the pairings and the standings, for good."""
    wanted = RemoveTournamentPlayerInput(
        tournament_id=strawberry.ID(tournament_id), player_id=strawberry.ID(player_id)
    )
    return client.reply(TOURNAMENT, Tournament.of(await wanted.carry_out(client)))


@router.get("/tournaments/{tournamentId}/standings", **reading(STANDINGS.schema, 404))
async def tournament_standings(
    client: Client, tournament_id: TournamentId, first: First = 20, after: After = None
) -> Response:
    """The standings, with the viewer's own line and table."""
    following = client.actions.tournaments.following
    report = await following.standings(client, tournament_id, first, after)
    return client.reply(STANDINGS, TournamentStandings.of(report))


@router.get("/tournaments/{tournamentId}/pairings", **reading(PAIRINGS.schema, 404))
async def tournament_pairings(
    client: Client,
    tournament_id: TournamentId,
    round_number: Annotated[int | None, Query(alias="round", description=ROUND)] = None,
    player_id: Annotated[str | None, Query(alias="playerId", description=PLAYER)] = None,
    first: First = 20,
    after: After = None,
) -> Response:
    """Who met whom, by round and from the top table down."""
    following = client.actions.tournaments.following
    page = await following.pairings(client, tournament_id, round_number, player_id, first, after)
    return client.reply(PAIRINGS, TournamentPairingPage.of(page))


@router.get("/tournaments/{tournamentId}/stream", **streaming(STANDINGS, 404))
async def tournament_updates(
    client: Client, tournament_id: TournamentId, first: First = 20
) -> Response:
    """Sends the top of the standings and the viewer's table at once, and whenever they change."""

    async def updates() -> AsyncGenerator[bytes, None]:
        following = client.actions.tournaments.following
        async with aclosing(following.follow(client, tournament_id, first)) as reports:
            async for report in reports:
                yield message(STANDINGS, TournamentStandings.of(report))

    return EventStream(client, updates())

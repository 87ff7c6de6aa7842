"""Lists of tables: the lobby, and a player's own."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Response

from service.actions.seating.lobby import LobbyFilter
from service.actions.seating.my_tables import MyTablesFilter
from service.api.enums import Status
from service.api.games.game_types import GameKind
from service.api.play.table import TablePage
from service.rest.event_stream import EventStream, message
from service.rest.exchange import Client
from service.rest.inputs import InputReader
from service.rest.operations import reading, streaming
from service.rest.parameters import After, First
from service.rest.tables import TABLE_PAGE

_ONLY_GAME = Query(description="Only this game.")


def router_for(inputs: InputReader) -> APIRouter:
    router = APIRouter(prefix="/v1")
    # Enums are typed as Any below, or FastAPI would document their inner values.
    reads_kind = inputs.reads(GameKind)

    async def lobby_filter(
        status: Annotated[
            Any, inputs.reads(Status), Query(description="PLAYING to watch. WAITING if left out.")
        ] = None,
        game: Annotated[Any, reads_kind, _ONLY_GAME] = None,
        seats: Annotated[int | None, Query(description="Only with this many seats.")] = None,
        rated: Annotated[bool | None, Query(description="Only rated, or only unrated.")] = None,
        timed: Annotated[bool | None, Query(description="Only with, or without, a clock.")] = None,
    ) -> LobbyFilter:
        return LobbyFilter(status or Status.WAITING, game, seats, rated, timed)

    @router.get("/lobby", tags=["Finding a game"], **reading(TABLE_PAGE.schema))
    async def lobby(
        client: Client,
        wanted: Annotated[LobbyFilter, Depends(lobby_filter)],
        first: First = 20,
        after: After = None,
    ) -> Response:
        """Public tables, newest first."""
        page = await client.actions.seating.lobby.browse(wanted, first, after)
        return await client.reply_in_pieces(
            TABLE_PAGE, TablePage.of(await client.viewer(), page), "tables"
        )

    @router.get("/me/tables", tags=["Finding a game"], **reading(TABLE_PAGE.schema, token=True))
    async def my_tables(
        client: Client,
        status: Annotated[
            list[Any] | None,
            inputs.reads(list[Status]),
            Query(description="Only with this status. Repeat it to allow several."),
        ] = None,
        game: Annotated[Any, reads_kind, _ONLY_GAME] = None,
        my_turn: Annotated[
            bool | None,
            Query(
                alias="myTurn", description="Only those that wait for the viewer, or the others."
            ),
        ] = None,
        invited: Annotated[
            bool | None, Query(description="Only invitations to the viewer, or only the others.")
        ] = None,
        first: First = 20,
        after: After = None,
    ) -> Response:
        """The viewer's tables, the latest joined first."""
        wanted = MyTablesFilter(frozenset(status or Status), game, my_turn, invited)
        page = await client.actions.seating.my_tables.browse(client, wanted, first, after)
        return await client.reply_in_pieces(
            TABLE_PAGE, TablePage.of(await client.viewer(), page), "tables"
        )

    @router.get("/lobby/stream", tags=["Streams"], **streaming(TABLE_PAGE))
    async def lobby_updates(
        client: Client, wanted: Annotated[LobbyFilter, Depends(lobby_filter)], first: First = 20
    ) -> Response:
        """Sends the lobby's first page at once, and again whenever it changes."""

        async def pages() -> AsyncGenerator[bytes, None]:
            async with aclosing(
                client.actions.updates.lobby.follow(client, wanted, first, TablePage.of)
            ) as followed:
                async for page in followed:
                    yield message(TABLE_PAGE, page)

        return EventStream(client, pages())

    return router

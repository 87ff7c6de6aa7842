"""One player's way to the service."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from typing import Any, Self, Unpack, overload

import httpx
import websockets.asyncio.client

from sobremesa_client.documents import Document, Result
from sobremesa_client.errors import ApiError
from sobremesa_client.generated.api import Api
from sobremesa_client.generated.types import PlayerFields, QuickMatchInput, Table
from sobremesa_client.identity import Identity
from sobremesa_client.link import Link, Timing
from sobremesa_client.live_table import E, LiveTable, T
from sobremesa_client.my_tables import Listed, MyTables
from sobremesa_client.search import search
from sobremesa_client.sign_in import SignInWay
from sobremesa_client.sockets import Connect
from sobremesa_client.storage import TokenStorage
from sobremesa_client.transport import Transport, Variables

_DEFAULT_TIMING = Timing()


class Client:
    """Acts as one player, or as a spectator. Use it in `async with`, or call `close`."""

    def __init__(
        self,
        url: str,
        *,
        storage: TokenStorage | None = None,
        token: str | None = None,
        language: str | None = None,
        timing: Timing = _DEFAULT_TIMING,
        http: httpx.AsyncClient | None = None,
        connect: Connect = websockets.asyncio.client.connect,
    ) -> None:
        self.api = Api(self.request, self.subscribe)
        """Every operation of the schema, with all the fields that belong to no one game."""
        anonymous = Api(self._request_anonymously, self.subscribe)
        link = Link(url, language, timing, http)
        self._identity = Identity(link.url, token, storage, (anonymous, self.api))
        self._transport = Transport(link, connect, self._identity)
        self.on_player = self._identity.on_player
        """Gives the new token, or None, when the player has changed or gone."""

    async def __aenter__(self) -> Self:
        await self._identity.load()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def token(self) -> str | None:
        return self._identity.token

    async def close(self) -> None:
        """Ends every call, subscription and live table. The token stays stored."""
        await self._transport.close()

    async def sign_in(self, way: SignInWay) -> PlayerFields:
        """Signs in, unless the stored token came in the same way and still works."""
        await self._identity.sign_in(way)
        try:
            player = await self.api.me()
        except ApiError as error:
            if error.code != "UNAUTHENTICATED" or self.token:
                raise
            await self._identity.sign_in(way)
            player = await self.api.me()
        if not player:
            raise ApiError("UNAUTHENTICATED", "The player signed out meanwhile.")
        await self._identity.confirm()
        return player

    async def sign_out(self) -> None:
        """Ends this device's token at the service, and forgets it."""
        try:
            await self._leave(self.api.sign_out)
        except ApiError as error:
            if error.code != "UNAUTHENTICATED":
                raise

    async def delete_my_data(self) -> None:
        """Erases the player at the service, and forgets the token."""
        # A lapsed token is renewed first, or else the erasure is refused.
        await self.api.me()
        await self._leave(self.api.delete_my_data)

    @overload
    async def request(
        self, document: Document[Result], variables: Variables | None = None
    ) -> Result: ...
    @overload
    async def request(self, document: str, variables: Variables | None = None) -> Any: ...
    async def request(self, document: str, variables: Variables | None = None) -> Any:
        """Sends the app's own query or mutation, retrying as `api` does, and returns its data."""
        return await self._transport.request(document, variables or {})

    @overload
    def subscribe(
        self, document: Document[Result], variables: Variables | Callable[[], Variables] = ...
    ) -> AsyncGenerator[Result]: ...
    @overload
    def subscribe(
        self, document: str, variables: Variables | Callable[[], Variables] = ...
    ) -> AsyncGenerator[Any]: ...
    def subscribe(
        self, document: str, variables: Variables | Callable[[], Variables] = dict
    ) -> AsyncGenerator[Any]:
        """Yields the data of the app's own subscription.

        It starts again after every outage, so give a function for variables that say where to
        resume.
        """
        current = variables if callable(variables) else lambda: variables
        return self._transport.subscribe(document, current)

    @overload
    def table(
        self, id: str, *, fields: Document[T] = ..., event_fields: Document[E] = ...
    ) -> LiveTable[T, E]: ...
    @overload
    def table(
        self, id: str, *, fields: str = ..., event_fields: str = ...
    ) -> LiveTable[Any, Any]: ...
    def table(
        self, id: str, *, fields: str = "...Table", event_fields: str = "...TableEventFields"
    ) -> LiveTable[Any, Any]:
        """Follows a table until it is closed. The fields are a fragment, or bare fields."""
        self._transport.require_open()
        return LiveTable(self._transport, id, fields, event_fields)

    @overload
    def my_tables(self, *, fields: Document[Listed] = ...) -> MyTables[Listed]: ...
    @overload
    def my_tables(self, *, fields: str) -> MyTables[Any]: ...
    def my_tables(self, *, fields: str = "...GameTableFields") -> MyTables[Any]:
        """Follows the player's open tables, invitations and offers of a rematch."""
        self._transport.require_open()
        return MyTables(self._transport, fields)

    async def search(
        self,
        *,
        give_up: asyncio.Event | None = None,
        on_waiting: Callable[[Table], object] | None = None,
        **given: Unpack[QuickMatchInput],
    ) -> str | None:
        """Looks for a quick match, and returns the id of the table once its game has started.

        Setting `give_up` frees the seat and returns None, unless the game has begun by then.
        """
        return await search(self, given, give_up or asyncio.Event(), on_waiting)

    async def _request_anonymously(self, document: str, variables: Variables) -> Any:
        return await self._transport.request(document, variables, anonymously=True)

    async def _leave(self, farewell: Callable[[], Awaitable[object]]) -> None:
        player = self._identity.player_number
        with self._identity.without_renewing():
            await farewell()
        if self._identity.player_number == player:
            await self._identity.forget()

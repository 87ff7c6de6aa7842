"""Clients on the Python library, each of whose requests and sockets may reach any node."""

import asyncio
import itertools
import json
import random
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Any, Self

import httpx
from websockets.asyncio.client import ClientConnection, connect

from sobremesa_client import Client, Timing, as_guest

TIMING = Timing(request=30, backoff=0.1)
CALLS_AT_ONCE = 12
EVENT_FIELDS = "__typename version at seat moveNumber"
UPDATES = f"""
subscription($id: ID!, $after: Int, $at: DateTime) {{
  tableUpdates(tableId: $id, afterVersion: $after, afterEventAt: $at) {{
    table {{ moveCount mySeat legalMoves {{ notation }} }}
    events {{ {EVENT_FIELDS} }}
  }}
}}
"""
SIGN_IN = "mutation { signInAsGuest { token player { id } error { code } } }"


class Clients:
    """Anything but a broken connection or UNAVAILABLE fails the test."""

    def __init__(self, *node_urls: str, seed: int = 0) -> None:
        self.tally: Counter[str] = Counter()
        self.urls = [f"{url}/graphql" for url in node_urls]
        self._random = random.Random(seed)
        self._http = httpx.AsyncClient(transport=_Balancer(self), trust_env=False)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.aclose()

    def any_url(self) -> str:
        return self._random.choice(self.urls)

    def open(self, token: str | None = None) -> Client:
        """A client with a socket of its own."""
        earlier = itertools.count()

        def connect_anywhere(_: str, **options: Any) -> connect:
            self.tally["streams resumed"] += bool(next(earlier))
            url = self.any_url().replace("http", "ws", 1)
            return connect(url, proxy=None, create_connection=_CheckedSocket, **options)

        return Client(
            self.urls[0], token=token, timing=TIMING, http=self._http, connect=connect_anywhere
        )

    async def call(self, query: str, token: str | None = None, **variables: Any) -> Any:
        """The value of the operation's one field. A refusal is raised."""
        async with self.open(token) as client:
            (value,) = (await client.request(query, variables)).values()
        return value

    mutate = call

    async def sign_in(self) -> tuple[str, str]:
        """A new player's token and id."""
        async with self.open() as client:
            player = await client.sign_in(as_guest())
        return client.token, player["id"]

    async def follow(self, table_id: str, token: str | None) -> AsyncIterator[dict]:
        """Every update as it came: nothing is filtered, so a repeat or a gap shows."""
        last = {"id": table_id, "after": 0}
        async with self.open(token) as client, aclosing(client.subscribe(UPDATES, last)) as stream:
            async for data in stream:
                for event in data["tableUpdates"]["events"]:
                    last.update(after=event["version"], at=event["at"])
                yield data["tableUpdates"]


class _Balancer(httpx.AsyncHTTPTransport):
    """Sends each request to any node, and counts those that will be sent again."""

    def __init__(self, clients: Clients) -> None:
        super().__init__()
        self._clients = clients
        self._slots = asyncio.Semaphore(CALLS_AT_ONCE)

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        has_failed = True
        try:
            async with self._slots:
                request.url = httpx.URL(self._clients.any_url())
                response = await super().handle_async_request(request)
                await response.aread()
            has_failed = _is_outage(response.json().get("errors"))
            return response
        finally:
            self._clients.tally["calls retried"] += has_failed


class _CheckedSocket(ClientConnection):
    """Fails on a fault from which the library would recover without a word."""

    async def recv(self, decode: bool | None = None) -> Any:
        text = await super().recv(decode)
        message = json.loads(text)
        payload = message.get("payload") or {}
        _is_outage(payload if message["type"] == "error" else payload.get("errors"))
        return text


def _is_outage(errors: list[dict] | None) -> bool:
    """Whether there are errors, of which none may be other than UNAVAILABLE."""
    assert all(error["extensions"]["code"] == "UNAVAILABLE" for error in errors or ()), errors
    return bool(errors)

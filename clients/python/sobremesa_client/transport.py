"""Sends GraphQL operations as a player, through outages and refused tokens."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from contextlib import aclosing, suppress
from typing import Any

from sobremesa_client.documents import with_fragments, with_request_ids
from sobremesa_client.errors import ApiError, fault_of, unless_refused
from sobremesa_client.identity import Identity
from sobremesa_client.link import Link
from sobremesa_client.signals import Signal
from sobremesa_client.sockets import Connect, Socket

Variables = Mapping[str, Any]
PASSING_FAULTS = ("UNAVAILABLE", "INTERNAL", "RATE_LIMITED", "TOO_MANY_SUBSCRIPTIONS")


class Transport:
    def __init__(self, link: Link, connect: Connect, identity: Identity) -> None:
        self.identity = identity
        self.on_close: Signal[None] = Signal()
        self.require_open = link.require_open
        self._link = link
        self._connect = connect
        self._socket: Socket | None = None
        self._socket_tasks: set[asyncio.Task[None]] = set()
        identity.on_token(lambda _: self._close_socket())

    async def close(self) -> None:
        self.on_close.emit(None)
        self._close_socket()
        await self._link.close()
        await asyncio.gather(*self._socket_tasks, return_exceptions=True)

    async def request(
        self,
        document: str,
        variables: Variables,
        *,
        anonymously: bool = False,
        before_retry: Callable[[], Awaitable[None]] | None = None,
    ) -> Any:
        """Returns the data of a query or a mutation."""
        query = with_fragments(document)
        operation = {"query": query, "variables": with_request_ids(query, variables)}
        identity = self.identity
        await identity.load()
        player, token = identity.player_number, None if anonymously else identity.token
        try:
            return await self._link.persist(lambda: self._post(operation, token), before_retry)
        except ApiError as error:
            if error.code != "UNAUTHENTICATED" or not token:
                raise
            await identity.recover(token)
            # What one player asked for is never done in the name of the next.
            if identity.player_number != player:
                raise
        token = identity.token
        return await self._link.persist(lambda: self._post(operation, token), before_retry)

    async def ask_on_socket(self, query: str, variables: Variables) -> Any:
        """Tries a mutation that is safe to repeat. Returns None if it must go over HTTP."""
        if self._socket and self._socket.is_acknowledged:
            with suppress(ApiError, TimeoutError):
                # A socket can be dead and look open, so it is not given long.
                async with (
                    asyncio.timeout(self._link.timing.move),
                    aclosing(self._socket.results(query, lambda: variables)) as results,
                ):
                    return await anext(results)
        return None

    async def subscribe(
        self,
        document: str,
        variables: Callable[[], Variables],
        on_interrupted: Callable[[], object] | None = None,
    ) -> AsyncGenerator[Any]:
        """Yields a subscription's data, and starts it again after every outage."""
        query, failures = with_fragments(document), 0
        await self.identity.load()
        while not self._link.is_closed:
            socket, player = self._open_socket(), self.identity.player_number
            try:
                async with aclosing(socket.results(query, variables)) as results:
                    async for data in results:
                        failures = 0
                        # What was sent to one player is never given to the next.
                        if self.identity.player_number == player:
                            yield data
            except ApiError as error:
                refused = socket.token if error.code == "UNAUTHENTICATED" else None
                if not refused and error.code not in PASSING_FAULTS:
                    raise
                if self._link.is_closed:
                    return
                if on_interrupted:
                    on_interrupted()
                await asyncio.sleep(self._link.timing.pause_after(failures, error))
                failures += 1
                if refused:
                    await self._recover(refused)

    async def _recover(self, refused: str) -> None:
        try:
            await self.identity.recover(refused)
        except Exception as error:
            # The app's own backend or provider may be down, and is asked at the next refusal.
            if isinstance(error, ApiError) and error.code not in PASSING_FAULTS:
                raise
            report = {"message": "A token could not be renewed", "exception": error}
            asyncio.get_running_loop().call_exception_handler(report)

    async def _post(self, operation: Variables, token: str | None) -> Any:
        headers = self._link.headers_for(token)
        _, body = await self._link.send(
            "POST", "/graphql", _is_graphql, json=operation, headers=headers
        )
        if body.get("errors"):
            raise fault_of(body["errors"])
        return unless_refused(body["data"])

    def _open_socket(self) -> Socket:
        if not self._socket or self._socket.is_closed:
            self._socket = Socket(self._link, self._connect, self.identity.token)
            self._socket_tasks.add(self._socket.task)
            self._socket.task.add_done_callback(self._socket_tasks.discard)
        return self._socket

    def _close_socket(self) -> None:
        if self._socket:
            self._socket.close()


def _is_graphql(_: int, body: Any) -> bool:
    match body:
        case {"data": dict()} | {"errors": [{"extensions": dict()}, *_]}:
            return True
    return False

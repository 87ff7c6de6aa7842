"""Tells which client each request's work is charged to."""

from collections.abc import Hashable

from cachetools import LRUCache
from starlette.types import ASGIApp, Receive, Scope, Send

from service.pacing import Share, charge_to, give_way

_CLIENTS_REMEMBERED = 10_000


class ChargeClients:
    """Gives each socket a share of its own, and each HTTP client one for all its requests."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._shares: LRUCache[Hashable, Share] = LRUCache(_CLIENTS_REMEMBERED)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_request = scope["type"] == "http"
        charge_to(self._shares.setdefault(_client_of(scope), Share()) if is_request else Share())
        await give_way()
        await self._app(scope, receive, send)


def _client_of(scope: Scope) -> Hashable:
    """Returns what tells a client from others: its token, or else its connection.

    A trusted proxy reports no port, so behind one an address stands for the connection.
    """
    for name, value in scope["headers"]:
        if name == b"authorization" and value.strip().lower() not in (b"", b"bearer"):
            return hash(value)
    return tuple(scope.get("client") or ())

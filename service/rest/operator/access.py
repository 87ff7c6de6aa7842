"""Lets only an operator's key past /v1/operator/, and tells the routes whose request it is."""

from typing import Annotated

from fastapi import Depends, Request
from starlette.types import ASGIApp, Receive, Scope, Send

from service.actions.caller import bearer_token
from service.actions.operator.bundle import OperatorActions
from service.actions.play.reading import Viewer
from service.model.errors import FaultCode, ServiceError
from service.model.operator.keys import OperatorKeys
from service.pacing import Share, charge_to
from service.rest.exchange import RestCaller
from service.rest.problems import answer_failure

PREFIX = "/v1/operator"


class RequireOperatorKey:
    """Checks the key before any routing or parsing, so that no route can be left unguarded."""

    def __init__(self, app: ASGIApp, keys: OperatorKeys) -> None:
        self._app = app
        self._keys = keys

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith(PREFIX):
            return await self._app(scope, receive, send)
        request = Request(scope)
        token = bearer_token(request.headers.get("authorization"))
        if token and (key_id := self._keys.identify(token)):
            scope["operator_key_id"] = key_id
            # One key serves all of an app's users, whose sign-ins must not wait behind an archive.
            charge_to(Share())
            return await self._app(scope, receive, send)
        message = "operator.key_invalid" if token else "operator.key_needed"
        refusal = await answer_failure(request, ServiceError(FaultCode.UNAUTHENTICATED, message))
        return await refusal(scope, receive, send)


class OperatorCaller(RestCaller):
    """An operator. They have no token of a player's, so tables look to them as to a spectator."""

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        self.token = None
        self.key_id: str = request.scope["operator_key_id"]
        self.may: OperatorActions = request.app.state.operator
        self.spectator = Viewer(None, self.translator, self.actions.play.reader)


async def _operator(request: Request) -> OperatorCaller:
    return OperatorCaller(request)


Operator = Annotated[OperatorCaller, Depends(_operator)]

"""Lets a path end in a slash."""

from starlette.types import ASGIApp, Receive, Scope, Send


class IgnoreTrailingSlash:
    """Serves such a path as it is, since many clients drop the body or the token on a redirect."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["path"] = scope["path"].removesuffix("/")
        await self._app(scope, receive, send)

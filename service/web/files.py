"""Serves the client's files from memory."""

import hashlib
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple, Self

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from service.http.refusals import not_found
from service.model.catalogue import Catalogue
from service.web.art import with_art
from service.web.hosted_games import hosted_games_module, view_path
from service.web.words import further_words_module

WEB_PATHS = ("/", "/assets/")

_STATIC = Path(__file__).with_name("static")
# A wheel has the JavaScript library among the static files, and a checkout has it apart.
_LIBRARY = (
    _STATIC / "client"
    if (_STATIC / "client").is_dir()
    else Path(__file__).parents[2] / "clients" / "javascript" / "src"
)
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_HEADERS = {
    # Names stay the same across releases, so browsers must ask whether their copy is current.
    "Cache-Control": "no-cache",
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class _File(NamedTuple):
    body: bytes
    media_type: str
    tag: str

    @classmethod
    def of(cls, body: bytes, suffix: str) -> Self:
        """Makes a file's ETag from its content, so that every node gives the same."""
        return cls(body, _MEDIA_TYPES[suffix], f'"{hashlib.sha256(body).hexdigest()[:20]}"')

    def response(self, scope: Scope) -> Response:
        if scope["method"] not in ("GET", "HEAD"):
            return Response(None, HTTPStatus.METHOD_NOT_ALLOWED, {"Allow": "GET, HEAD"})
        # The tag is weak because the body may be compressed on its way out.
        headers = _HEADERS | {"ETag": f"W/{self.tag}"}
        if self.tag in Headers(scope=scope).get("if-none-match", ""):
            return Response(None, HTTPStatus.NOT_MODIFIED, headers)
        return Response(self.body, headers=headers, media_type=self.media_type)


def web_app(catalogue: Catalogue) -> ASGIApp:
    """Returns the app that serves the browser client at `WEB_PATHS`."""
    files = {
        prefix + path.relative_to(folder).as_posix(): _File.of(path.read_bytes(), path.suffix)
        for prefix, folder in (("/assets/", _STATIC), ("/assets/client/", _LIBRARY))
        for path in folder.rglob("*")
        if path.suffix in _MEDIA_TYPES
    }
    page = files.pop("/assets/index.html").body.decode()
    files["/"] = _File.of(with_art(page, _STATIC / "art").encode(), ".html")
    files["/assets/js/games/hosted.js"] = _File.of(hosted_games_module(catalogue).encode(), ".js")
    files["/assets/js/i18n/further.js"] = _File.of(further_words_module().encode(), ".js")
    for game in catalogue:
        if game.browser_view:
            files[view_path(game)] = _File.of(game.browser_view.read_bytes(), ".js")

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        file = files.get(scope["path"]) if scope["type"] == "http" else None
        await (file.response(scope) if file else not_found)(scope, receive, send)

    return serve

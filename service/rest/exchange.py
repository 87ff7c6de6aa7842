"""Who is asking, and the reply to them."""

import hashlib
import re
from dataclasses import replace
from http import HTTPStatus
from typing import Annotated, Any

import msgspec
from fastapi import Depends, Request, Response

from service.actions.bundle import ApiCaller
from service.http.refusals import IN_UTF_8
from service.model.instants import format_instant
from service.pacing import in_pieces
from service.rest.schemas import JsonType

JSON = "application/json"
SERVER_TIME = "Server-Time"

_ITEMS_IN_A_PIECE = 10
# Quotes inside a string are escaped, so only the field itself can match.
_SERVER_TIME_FIELD = re.compile(rb'"serverTime":"[^"]*"')
_ENTITY_TAG = re.compile(r'"[^"]*"')


class RestCaller(ApiCaller):
    def __init__(self, request: Request) -> None:
        headers, address = request.headers, request.client.host if request.client else ""
        language = headers.get("accept-language")
        super().__init__(request.app.state.actions, headers.get("authorization"), language, address)
        self._request = request

    def reply(self, kind: JsonType, value: Any, location: str | None = None) -> Response:
        """Answer with a value of an API type as JSON."""
        headers = {"Location": location} if location else {}
        return self.send(msgspec.json.encode(kind.render(value)), JSON, headers)

    async def reply_in_pieces(self, kind: JsonType, page: Any, field: str) -> Response:
        """Answer with a page whose list, under `field`, may take long to render."""
        items: list[msgspec.Raw] = []
        async for piece in in_pieces(getattr(page, field), _ITEMS_IN_A_PIECE):
            rendered = kind.render(replace(page, **{field: piece}))[field]
            items.append(msgspec.Raw(msgspec.json.encode(rendered)[1:-1]))
        body = kind.render(replace(page, **{field: []})) | {field: items}
        return self.send(msgspec.json.encode(body), JSON)

    def send(self, body: bytes, media_type: str, headers: dict[str, str] | None = None) -> Response:
        """Answer with a body. A GET gets an ETag, and 304 if the client's copy is current."""
        if media_type == JSON:
            media_type += IN_UTF_8
        headers = {
            "Content-Language": self.translator.language,
            SERVER_TIME: format_instant(self.actions.play.reader.clock.now()),
            **(headers or {}),
        }
        if self._request.method != "GET":
            status = self._request.scope["route"].status_code
            return Response(body, status, headers | {"Cache-Control": "no-store"}, media_type)
        tag = self._entity_tag(body)
        headers["ETag"] = f"W/{tag}"
        headers["Cache-Control"] = "private, no-cache"
        headers["Vary"] = "Authorization, Accept-Language"
        held = ",".join(self._request.headers.getlist("if-none-match"))
        if held == "*" or tag in _ENTITY_TAG.findall(held):
            return Response(None, HTTPStatus.NOT_MODIFIED, headers)
        return Response(body, HTTPStatus.OK, headers, media_type)

    def _entity_tag(self, body: bytes) -> str:
        """Return the body's ETag.

        It is made from what this viewer is sent, so it tells no more, and misses no change.
        """
        timeless = self.translator.language.encode() + _SERVER_TIME_FIELD.sub(b"", body)
        return f'"{hashlib.sha256(timeless).hexdigest()[:32]}"'


async def _caller(request: Request) -> RestCaller:
    # FastAPI would run the class itself, or a plain function, in a thread.
    return RestCaller(request)


Client = Annotated[RestCaller, Depends(_caller)]


def no_content() -> Response:
    return Response(status_code=HTTPStatus.NO_CONTENT)


def not_ready(retry_seconds: int) -> Response:
    """Answer that the work has begun, and when to ask again."""
    headers = {"Retry-After": str(retry_seconds), "Cache-Control": "no-store"}
    return Response(status_code=HTTPStatus.ACCEPTED, headers=headers)

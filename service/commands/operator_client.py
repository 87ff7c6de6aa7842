"""Calls a node's operator API for `sobremesa admin`, and words each failure in a sentence."""

import re
import time
from collections.abc import Iterator
from typing import Any

import httpx

from service.model.operator.keys import split_keys
from service.model.settings import load_settings
from service.model.startup import StartupError

_TIMEOUT_SECONDS = 120
_ATTEMPTS = 60
_PAGE_SIZE = 20


class OperatorClient:
    def __init__(self, url: str | None) -> None:
        settings = load_settings()
        if settings.operator_key is None:
            raise StartupError("Set SOBREMESA_OPERATOR_KEY to the key that the server has.")
        key = split_keys(settings.operator_key.get_secret_value())[0]
        url = (url or f"127.0.0.1:{settings.port}").strip().rstrip("/")
        url = url.removesuffix("/operator").removesuffix("/v1").removesuffix("/graphql")
        self._url = url if "://" in url else f"http://{url}"
        self._http = httpx.Client(
            headers={"Authorization": f"Bearer {key}"}, timeout=_TIMEOUT_SECONDS
        )

    def close(self) -> None:
        self._http.close()

    def call(self, method: str, *path: str, body: Any = None, **query: Any) -> Any:
        """Return a route's JSON. Parameters that are None are left out."""
        segments = [part.strip() for part in path]
        for segment in segments:
            # Any other text could lead to another route.
            if not re.fullmatch(r"[\w-]+", segment, re.ASCII):
                raise StartupError(f"{segment!r} is not an id.")
        url = "/".join((self._url, "v1/operator", *segments))
        given = {name: value for name, value in query.items() if value is not None}
        try:
            reply = self._send(method, url, body, given)
            answer: Any = reply.json() if reply.content else None
            if reply.is_success:
                return answer
            detail = answer["detail"]
        except UnicodeError:
            raise StartupError("An argument is not valid Unicode text.") from None
        except (httpx.HTTPError, httpx.InvalidURL, ValueError, LookupError, TypeError):
            raise StartupError(
                f"No Sobremesa server answers at {self._url}: start one, or give --url."
            ) from None
        if reply.status_code == httpx.codes.NOT_FOUND and "field" not in answer:
            detail = f"The server at {self._url} has no operator's API: set its key and restart it."
        raise StartupError(detail)

    def items(self, path: str, field: str, **query: Any) -> Iterator[Any]:
        """Yield the items of a list, page after page."""
        after = None
        while True:
            page = self.call("GET", path, first=_PAGE_SIZE, after=after, **query)
            yield from page[field]
            if (after := page["nextCursor"]) is None:
                return

    def _send(self, method: str, url: str, body: Any, query: dict[str, Any]) -> httpx.Response:
        """Send a request, and again while the server asks for a moment, up to a minute or so."""
        for _ in range(_ATTEMPTS):
            reply = self._http.request(method, url, json=body, params=query)
            wait = reply.headers.get("retry-after")
            if reply.status_code != httpx.codes.SERVICE_UNAVAILABLE or wait != "1":
                break
            time.sleep(1)
        return reply

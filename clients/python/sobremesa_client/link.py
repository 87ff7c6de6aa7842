"""Where the service is, and how to ask it over HTTP until it answers."""

import asyncio
import itertools
import math
import random
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import httpx

from sobremesa_client.errors import ApiError, ClosedError

Answer = TypeVar("Answer")


@dataclass(frozen=True, kw_only=True)
class Timing:
    """How long the library waits, in seconds."""

    request: float = 20
    """For a request's reply, before it is sent again."""
    quiet: float = 20
    """Between the pings on a socket."""
    answer: float = 8
    """For a socket to open, or to answer a ping."""
    move: float = 1.5
    """For a move's reply on the socket, before it is sent over HTTP."""
    backoff: float = 4
    """At most between two tries, before jitter."""
    rate_limit: float = 10
    """At most for a rate limit to pass. A longer one is raised."""
    patience: float = math.inf
    """At most for an outage to pass, before a call raises UNAVAILABLE."""

    def pause_after(self, failures: int, error: ApiError) -> float:
        """Jitter keeps a restarted service from meeting everyone at once."""
        pause = min(0.25 * 2.0 ** min(failures, 16), self.backoff) * random.uniform(0.5, 1.5)
        return max(pause, error.retry_after_seconds or 0)


class Link:
    def __init__(
        self, url: str, language: str | None, timing: Timing, http: httpx.AsyncClient | None
    ) -> None:
        self.url = _root_of(url)
        self.timing = timing
        self.is_closed = False
        self._language = language
        self._http = http or httpx.AsyncClient()
        self._owns_http = http is None
        self._has_been_answered = False

    async def close(self) -> None:
        self.is_closed = True
        if self._owns_http:
            await self._http.aclose()

    def require_open(self) -> None:
        if self.is_closed:
            raise ClosedError("The client is closed.")

    def headers_for(self, token: str | None) -> dict[str, str]:
        if token and not (token.isascii() and token.isprintable()):
            raise ApiError("UNAUTHENTICATED", "The token or key has characters that none has.")
        headers = {"Accept-Language": self._language, "Authorization": token and f"Bearer {token}"}
        return {name: value for name, value in headers.items() if value}

    async def send(
        self, method: str, path: str, is_ours: Callable[[int, Any], object], **request: Any
    ) -> tuple[int, Any]:
        """Sends a request once, and returns its status and JSON.

        `is_ours` tells the service's own reply from that of a proxy before it.
        """
        self.require_open()
        url = self.url + path
        try:
            async with asyncio.timeout(self.timing.request):
                reply = await self._http.request(method, url, timeout=None, **request)
        except (httpx.RequestError, OSError) as cause:
            detail = f" ({cause})" if str(cause) else ""
            raise ApiError("UNAVAILABLE", f"{self.url} is not answering{detail}.") from cause
        status, body = reply.status_code, _json_in(reply)
        if is_ours(status, body):
            self._has_been_answered = True
            return status, body
        # A proxy may answer anything while the service restarts, but at first it is a mistake.
        is_mistake = not self._has_been_answered and status < 500 and status not in (408, 429)
        code = "TOO_LARGE" if status == 413 else "BAD_REQUEST" if is_mistake else "UNAVAILABLE"
        raise ApiError(code, f"{url} answered {status}, and not as Sobremesa does.")

    async def persist(
        self,
        attempt: Callable[[], Awaitable[Answer]],
        before_retry: Callable[[], Awaitable[None]] | None = None,
    ) -> Answer:
        """Repeats an attempt through outages and brief rate limits."""
        deadline = time.monotonic() + self.timing.patience
        failures = itertools.count(1)
        while True:
            try:
                return await attempt()
            except ApiError as error:
                pause = self.timing.pause_after(next(failures), error)
                is_brief_limit = error.code == "RATE_LIMITED" and pause <= self.timing.rate_limit
                may_pass = error.code == "UNAVAILABLE" or is_brief_limit
                if not may_pass or time.monotonic() + pause > deadline:
                    raise
            await asyncio.sleep(pause)
            if before_retry:
                await before_retry()


def _root_of(url: str) -> str:
    """Accepts the service's address as people give it: with no scheme, or with an API's path."""
    root = url.strip() if "://" in url else f"http://{url.strip()}"
    for suffix in ("/graphql", "/operator", "/v1"):
        root = root.rstrip("/").removesuffix(suffix)
    try:
        parsed = httpx.URL(root)
    except httpx.InvalidURL:
        parsed = httpx.URL()
    if parsed.scheme not in ("http", "https") or not parsed.host or (parsed.port or 0) > 65535:
        raise ValueError(f"The url must be like https://example.com, and is {url!r}.")
    return str(parsed)


def _json_in(reply: httpx.Response) -> Any:
    try:
        return reply.json()
    except ValueError:
        return None

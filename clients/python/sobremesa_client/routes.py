"""What the generated methods of `Operator` are built on."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Self
from urllib.parse import quote

import httpx

from sobremesa_client.documents import new_request_id
from sobremesa_client.errors import ApiError, error_of
from sobremesa_client.link import Link, Timing

# A backend has callers of its own waiting, so it does not wait for ever.
_DEFAULT_TIMING = Timing(patience=30)


class Routes:
    def __init__(
        self,
        url: str,
        key: str,
        *,
        language: str | None = None,
        timing: Timing = _DEFAULT_TIMING,
        http: httpx.AsyncClient | None = None,
    ) -> None:
        """`key` may be the service's whole setting, of which the first key is used."""
        self._key = key.partition(",")[0].strip()
        if not self._key:
            raise ValueError("The operator's key is empty.")
        self._link = Link(url, language, timing, http)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._link.close()

    async def _call(
        self, route: str, given: Mapping[str, Any], query: Sequence[str], has_body: bool
    ) -> Any:
        method, template = route.split()
        rest = dict(given)
        path = re.sub(r"\{(\w+)\}", lambda name: _segment(name[1], rest), template)
        headers = self._link.headers_for(self._key)
        if "requestId" in query:
            headers["Idempotency-Key"] = quote(rest.pop("requestId", None) or new_request_id())
        parameters = {name: value for name in query if (value := rest.pop(name, None)) is not None}
        if rest and not has_body:
            raise TypeError(f"{route} takes no {', '.join(sorted(rest))}.")
        request = {"headers": headers, "params": parameters, "json": rest if has_body else None}
        return await self._link.persist(lambda: self._send(method, path, request))

    async def _send(self, method: str, path: str, request: Mapping[str, Any]) -> Any:
        status, body = await self._link.send(method, path, _is_rest, **request)
        if status == 404 and "field" not in body:
            raise ApiError("NOT_FOUND", f"{self._link.url} has no operator's API: set its key.")
        if status >= 400:
            raise error_of(body["detail"], body)
        return body


def _is_rest(status: int, body: Any) -> bool:
    if status >= 400:
        return isinstance(body, dict) and {"code", "detail"} <= body.keys()
    return status == 204 or body is not None


def _segment(name: str, given: dict[str, Any]) -> str:
    """Takes a path's parameter out of what was given."""
    if name not in given:
        raise TypeError(f"{name} is missing.")
    value = str(given.pop(name)).strip()
    # Any other text could lead to another route.
    if not re.fullmatch(r"[\w-]+", value, re.ASCII):
        raise ApiError("INVALID_INPUT", f"{value!r} is not an id.", name)
    return value

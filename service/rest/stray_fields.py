"""Refuses the fields that FastAPI would pass over, so that a misspelt one changes nothing."""

from collections.abc import Iterator
from contextlib import suppress

from fastapi import Request
from fastapi.dependencies.models import Dependant

from service.model.errors import ServiceError, UserErrorCode
from service.model.validation import is_unicode


async def refuse_stray_fields(request: Request) -> None:
    """Refuse a change with an unknown query parameter, or with a body if its route takes none.

    A GET is left alone, because caches and links add parameters of their own.
    """
    if request.method == "GET":
        return
    route = request.scope["route"]
    stray = sorted(set(request.query_params) - set(_query_names(route.dependant)))
    if route.body_field is None and (await request.body()).strip():
        stray += await _fields_in_body(request)
    for name in stray:
        raise ServiceError(
            UserErrorCode.INVALID_INPUT, "rest.invalid.unknown_field", field=name, name=name
        )


def _query_names(dependant: Dependant) -> Iterator[str]:
    yield from (parameter.alias for parameter in dependant.query_params)
    for each in dependant.dependencies:
        yield from _query_names(each)


async def _fields_in_body(request: Request) -> list[str]:
    with suppress(ValueError, RecursionError):
        body = await request.json() or {}
        if isinstance(body, dict) and all(map(is_unicode, body)):
            return list(body)
    raise ServiceError(UserErrorCode.INVALID_INPUT, "rest.no_body")

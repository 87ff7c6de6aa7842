"""Walks a paged list."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from typing import Any, TypeVar

Page = TypeVar("Page", bound=Mapping[str, Any])


async def pages(method: Callable[..., Awaitable[Page]], /, **given: Any) -> AsyncIterator[Page]:
    """Yields each page of a method of `Client.api` or `Operator` that gives a `nextCursor`."""
    while True:
        yield (page := await method(**given))
        if page["nextCursor"] is None:
            return
        given["after"] = page["nextCursor"]

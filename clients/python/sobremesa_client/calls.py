"""What the generated methods of `Api` are built on."""

import re
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from contextlib import aclosing
from typing import Any

from sobremesa_client.generated.operations import OPERATIONS

Given = Mapping[str, Any]


class Calls:
    def __init__(
        self,
        request: Callable[[str, Given], Awaitable[Any]],
        subscribe: Callable[[str, Given], AsyncGenerator[Any]],
    ) -> None:
        self._request = request
        self._subscribe = subscribe

    async def _call(self, name: str, given: Given) -> Any:
        return (await self._request(*_operation(name, given)))[name]

    async def _stream(self, name: str, given: Given) -> AsyncGenerator[Any]:
        async with aclosing(self._subscribe(*_operation(name, given))) as results:
            async for data in results:
                yield data[name]


def _operation(name: str, given: Given) -> tuple[str, Given]:
    text = OPERATIONS[name]
    known = re.findall(r"\$(\w+):", text)
    if known == ["input"]:
        return text, {"input": given}
    # The service ignores a variable that an operation does not declare.
    if unknown := given.keys() - known:
        raise TypeError(f"{name} takes {', '.join(known)}, and no {', '.join(sorted(unknown))}.")
    return text, given

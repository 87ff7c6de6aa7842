"""A link to each server, opened when it is first needed and again after it breaks."""

import asyncio
from collections.abc import Container

from service.store.wire.dialer import Address, Dialer
from service.store.wire.link import Link

# How long a caller waits on a server whose last dial failed.
SHORT_PATIENCE_SECONDS = 0.25


class Links:
    def __init__(self, dialer: Dialer) -> None:
        self.dialer = dialer
        self._links: dict[Address, Link] = {}
        self._dialing: dict[Address, asyncio.Task[Link | OSError]] = {}
        self._failing: set[Address] = set()
        self._closed = False

    async def to(self, address: Address) -> Link:
        link = self._links.get(address)
        if link and not link.closed.done():
            return link
        if self._closed:
            raise ConnectionAbortedError("the connection was closed")
        if not (dialing := self._dialing.get(address)):
            dialing = self._dialing[address] = asyncio.create_task(self._dial(address))
        patience = SHORT_PATIENCE_SECONDS if address in self._failing else None
        await asyncio.wait([dialing], timeout=patience)
        if not dialing.done() or dialing.cancelled():
            raise TimeoutError("it did not answer in time")
        if isinstance(outcome := dialing.result(), OSError):
            # Thousands of callers may share one failure, and each raise lengthens its traceback.
            raise outcome.with_traceback(None)
        return outcome

    def keep_only(self, addresses: Container[Address]) -> None:
        for address in [known for known in self._links if known not in addresses]:
            self._links.pop(address).close()

    async def close(self) -> None:
        self._closed = True
        for dialing in self._dialing.values():
            dialing.cancel()
        await asyncio.gather(*self._dialing.values(), return_exceptions=True)
        self.keep_only(())
        # A transport closes its socket on the next turn of the loop.
        await asyncio.sleep(0)

    async def _dial(self, address: Address) -> Link | OSError:
        try:
            link = self._links[address] = await self.dialer.dial(address)
        except OSError as failure:
            self._failing.add(address)
            return failure
        finally:
            del self._dialing[address]
        self._failing.discard(address)
        return link

"""A TCP relay on loopback that can lose what a server answers."""

import asyncio
from contextlib import suppress
from typing import Self


class FlakyProxy:
    def __init__(self, target_port: int, *, garbles: bytes = b"") -> None:
        """It spoils the word `garbles` in requests, which the server then does not know."""
        self._garbles = garbles
        self.replies_to_drop = 0
        self.replies_dropped = 0
        self.is_down = False
        self._target_port = target_port
        self._relays: set[asyncio.Task] = set()
        self._silenced: set[asyncio.Task] = set()

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        self.cut()
        await asyncio.gather(*self._relays, return_exceptions=True)
        await asyncio.sleep(0)

    def cut(self) -> None:
        for relay in self._relays:
            relay.cancel()

    def silence(self) -> None:
        """The open connections stay open and hear no more, as behind a broken router."""
        self._silenced = set(self._relays)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if self.is_down:
            writer.transport.abort()
            return
        relay = asyncio.create_task(self._relay(reader, writer))
        self._relays.add(relay)
        relay.add_done_callback(self._relays.discard)
        relay.add_done_callback(lambda _: writer.transport.abort())

    async def _relay(self, client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            server, to_server = await asyncio.open_connection("127.0.0.1", self._target_port)
            requests = asyncio.create_task(_forward(client, to_server, self._garbles))
            try:
                while reply := await server.read(1 << 16):
                    if self.replies_to_drop:
                        self.replies_to_drop -= 1
                        self.replies_dropped += 1
                        break
                    if asyncio.current_task() not in self._silenced:
                        to_client.write(reply)
            finally:
                requests.cancel()
                to_server.transport.abort()


async def _forward(
    reader: asyncio.StreamReader, writer: asyncio.StreamWriter, spoilt: bytes
) -> None:
    with suppress(OSError):
        while data := await reader.read(1 << 16):
            writer.write(data.replace(spoilt, spoilt[::-1].replace(b"#", b"?")) if spoilt else data)
    writer.close()

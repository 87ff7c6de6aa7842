"""The server's side of a WebSocket."""

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol


class WebSocketProtocol(WebSocketsSansIOProtocol):
    """uvicorn's protocol, which once closed is freed without the garbage collector."""

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # The parser's frame, and the tracebacks of its errors, refer back to the connection.
        self.conn.parser.close()
        self.conn.parser_exc = self.conn.handshake_exc = None

"""A receiver of webhooks on loopback."""

import base64
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook, WebhookVerificationError

from tests.support.redis_server import wait_until

SECRET = "whsec_" + base64.b64encode(b"a secret of thirty-two bytes....").decode()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if len(body) < int(self.headers["Content-Length"]):
            # Its sender was killed.
            return
        self.server.keep(dict(self.headers), body)
        status, headers = self.server.answer(body)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


class _KeepingHandler(_Handler):
    """Leaves the connection open, so an answer that may have a body must give its length."""

    protocol_version = "HTTP/1.1"


class Receiver(ThreadingHTTPServer):
    """Keeps every request. It gives the `answers` in turn, each a status and headers, then 204."""

    def __init__(self, tls=None, keeps_connections=False):
        super().__init__(("127.0.0.1", 0), _KeepingHandler if keeps_connections else _Handler)
        self.connections = 0
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.requests, self.answers, self._checked = [], [], []
        url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}/hook"
        self.settings = {"webhook_url": url, "webhook_secret": SECRET}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def process_request(self, request, client_address):
        self.connections += 1
        super().process_request(request, client_address)

    def keep(self, headers, body):
        """Checks the signature at once, because it is good for only five minutes."""
        try:
            outcome = Webhook(SECRET).verify(body, headers)
        except (WebhookVerificationError, ValueError) as error:
            outcome = error
        self._checked.append((headers.get("webhook-id"), outcome))
        self.requests.append((headers, body))

    def answer(self, body):
        return self.answers.pop(0) if self.answers else (204, {})

    def hooks(self, kind=None, **data):
        """The verified webhooks of a type whose data has these values, each id once."""
        checked = self._checked[:]
        assert not [outcome for _, outcome in checked if isinstance(outcome, Exception)]
        by_id = dict(checked)
        return [
            hook
            for hook in by_id.values()
            if kind in (None, hook["type"]) and data.items() <= hook["data"].items()
        ]

    def wait_for(self, kind, **data):
        """The data of the first such webhook."""
        wait_until(lambda: self.hooks(kind, **data), f"a {kind} webhook")
        return self.hooks(kind, **data)[0]["data"]

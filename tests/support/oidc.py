"""The npm package oidc-provider, and a user who signs in at it as a browser would."""

import base64
import hashlib
import json
import secrets
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.support.node_scripts import CLIENTS
from tests.support.redis_server import free_port, wait_until

DISCOVERY = "/.well-known/openid-configuration"
_APP = "https://app.invalid/back"


def new_key(kid):
    private = rsa.generate_private_key(65537, 2048)
    key = jwt.algorithms.RSAAlgorithm.to_jwk(private, as_dict=True) | {"kid": kid}
    # oidc-provider refuses a key that has them.
    del key["key_ops"]
    return key


class _Signer:
    def made_by_hand(self, key=None, headers=None, **changes):
        """A token that the provider would not give. A claim of None is left out."""
        key, now = key or self.keys[0], int(time.time())
        claims = {"iss": self.issuer, "sub": "x", "aud": "our-app", "iat": now, "exp": now + 600}
        claims = {name: value for name, value in (claims | changes).items() if value is not None}
        return jwt.encode(
            claims, jwt.PyJWK(key).key, "RS256", {"kid": key["kid"]} | (headers or {})
        )


class Provider(_Signer):
    """It signs with the first of its keys."""

    def __init__(self):
        self.port, self.keys = free_port(), [new_key("first")]
        self.issuer = f"http://127.0.0.1:{self.port}"
        self.setting = {"issuer": self.issuer, "audiences": ["our-app", "our-brief-app"]}

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        keys = json.dumps({"keys": self.keys})
        command = ["node", "scripts/provider.js", str(self.port), keys]
        self._process = subprocess.Popen(command, cwd=CLIENTS)
        wait_until(self._is_up, "the OpenID provider", seconds=60)
        return self

    def stop(self):
        self._process.kill()
        self._process.wait()

    def key_fetches(self):
        return int(httpx.get(f"{self.issuer}/key-fetches", trust_env=False).text)

    def _is_up(self):
        assert self._process.poll() is None, "the provider exited; run `make test-clients`"
        try:
            return self.key_fetches() >= 0
        except httpx.TransportError:
            return False

    def id_token(self, user, app="our-app", **more):
        """Goes through the authorization code flow, with its login and consent pages."""
        verifier = secrets.token_urlsafe(32)
        challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest())
        client = {"client_id": app, "redirect_uri": _APP}
        asked = {
            "response_type": "code",
            "scope": "openid",
            "code_challenge": challenge.decode().rstrip("="),
            "code_challenge_method": "S256",
        }
        with httpx.Client(base_url=self.issuer, trust_env=False, timeout=60) as browser:
            reply = browser.get("/auth", params=client | asked | more)
            for form in ({"prompt": "login", "login": user}, {"prompt": "consent"}):
                reply = browser.post(reply.headers["location"], data=form)
                reply = browser.get(reply.headers["location"])
            code = httpx.URL(reply.headers["location"]).params["code"]
            grant = {"grant_type": "authorization_code", "code": code, "code_verifier": verifier}
            return browser.post("/token", data=client | grant).json()["id_token"]


class _Pages(BaseHTTPRequestHandler):
    def do_GET(self):
        page = self.server.pages.get(self.path, 404)
        self.send_response(page if isinstance(page, int) else 200)
        self.end_headers()
        self.wfile.write(json.dumps(page).encode())

    def log_message(self, *_):
        pass


class PlainProvider(_Signer, ThreadingHTTPServer):
    """Serves only `pages`, each a document or a status, over TLS if it is given a context."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Pages)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.issuer = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.keys = [new_key("first")]
        self.setting = {"issuer": self.issuer, "audiences": ["our-app"]}
        self.pages = {
            DISCOVERY: {"issuer": self.issuer, "jwks_uri": f"{self.issuer}/keys"},
            "/keys": {"keys": [{name: self.keys[0][name] for name in ("kty", "n", "e", "kid")}]},
        }

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

"""One OpenID provider's signing keys: found by discovery, cached, and fetched at a bounded pace.

PyJWT's own key client blocks the event loop and does no discovery.
"""

import asyncio
import logging
import math
import ssl
import time

import httpx
import msgspec
from jwt import PyJWK, PyJWKSet, PyJWTError
from msgspec import Struct

from service.model.errors import FaultCode, ServiceError
from service.model.players.oidc import OidcProvider, is_loopback
from service.model.startup import StartupError
from service.runtime.outbound_tls import distrust_in

logger = logging.getLogger(__name__)

# A key that the provider withdraws is trusted for at most this long.
FRESH_SECONDS = 600
# While the provider cannot be reached, its last keys serve for this long.
USABLE_SECONDS = 86_400
PAUSE_SECONDS = 2.0
TIMEOUT_SECONDS = 5
_MAX_BYTES = 1_000_000


class _Discovery(Struct):
    issuer: str
    jwks_uri: str


class _SetUpError(ValueError):
    """A failure that no waiting will mend."""


class ProviderKeys:
    def __init__(self, provider: OidcProvider, tls: ssl.SSLContext) -> None:
        self._provider = provider
        self._issuer = provider.issuer
        self._tls = tls
        self._flaw: str | None = None
        self._keys: list[PyJWK] = []
        self._fetched_at = self._tried_at = -math.inf
        self._is_down = False
        self._fetch: asyncio.Task[None] | None = None

    async def try_out(self) -> None:
        """Fetch the keys, and raise a StartupError if the provider is set up wrongly.

        An outage is only logged, so that it never keeps a node from serving running games.
        """
        await self._shared_fetch()
        if self._flaw:
            raise StartupError(f"Cannot use the OpenID provider {self._issuer}: {self._flaw}.")

    async def held(self) -> list[PyJWK]:
        """Return the cached keys, after renewing them if they are stale. There may be none."""
        if self._keys and self._age() > FRESH_SECONDS:
            fetch = self._shared_fetch()
            # In an outage, sign-ins do not each wait for it to fail again.
            if not self._is_down:
                await asyncio.shield(fetch)
        return self._keys if self._age() <= USABLE_SECONDS else []

    async def latest(self) -> list[PyJWK]:
        """Return the keys that the provider publishes now, or raise UNAVAILABLE.

        Callers share one fetch and wait out the pause before it. So a new key works at its first
        use, and no flood of bad tokens makes more fetches.
        """
        await asyncio.shield(self._shared_fetch())
        if self._is_down:
            raise ServiceError(
                FaultCode.UNAVAILABLE, "accounts.provider_unavailable", retry_after_seconds=5
            )
        return self._keys

    def _age(self) -> float:
        return time.monotonic() - self._fetched_at

    def _shared_fetch(self) -> asyncio.Task[None]:
        if self._fetch is None or self._fetch.done():
            self._fetch = asyncio.create_task(self._renew())
        return self._fetch

    async def _renew(self) -> None:
        await asyncio.sleep(max(0, self._tried_at + PAUSE_SECONDS - time.monotonic()))
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                self._keys = await self._download_keys()
            self._fetched_at, self._is_down = time.monotonic(), False
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError, ValueError, PyJWTError) as error:
            self._is_down = True
            self._flaw = str(error) if isinstance(error, _SetUpError) else distrust_in(error)
            logger.warning(
                "could not fetch an OpenID provider's keys",
                extra={"issuer": self._issuer, "cause": self._flaw or repr(error)},
            )
        finally:
            self._tried_at = time.monotonic()

    async def _download_keys(self) -> list[PyJWK]:
        is_local = is_loopback(self._issuer)
        async with httpx.AsyncClient(verify=self._tls, trust_env=not is_local) as client:
            url = self._provider.jwks_uri or await self._discover(client)
            published = msgspec.json.decode(await _download(client, url), type=dict)
        if "keys" not in published:
            raise _SetUpError(f"{url} is no set of keys")
        return [key for key in PyJWKSet.from_dict(published) if key.public_key_use in (None, "sig")]

    async def _discover(self, client: httpx.AsyncClient) -> str:
        """Return where the issuer's discovery document says that its keys are."""
        url = f"{self._issuer.removesuffix('/')}/.well-known/openid-configuration"
        found = msgspec.json.decode(await _download(client, url), type=_Discovery)
        if found.issuer != self._issuer:
            raise _SetUpError(f"it calls itself {found.issuer!r}, so list it exactly so")
        if not self._provider.may_keep_keys_at(found.jwks_uri):
            raise _SetUpError(f"its keys are not served over HTTPS: {found.jwks_uri!r}")
        return found.jwks_uri


async def _download(client: httpx.AsyncClient, url: str) -> bytes:
    body = b""
    async with client.stream("GET", url) as reply:
        if reply.status_code == httpx.codes.NOT_FOUND:
            raise _SetUpError(
                f"there is nothing at {url}, so give the address of its keys as jwks_uri"
            )
        async for chunk in reply.raise_for_status().aiter_bytes():
            body += chunk
            if len(body) > _MAX_BYTES:
                raise ValueError(f"{url} is larger than {_MAX_BYTES} bytes")
    return body

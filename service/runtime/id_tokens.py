"""Checks an OpenID Connect ID token, and says whose it is."""

import asyncio
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import jwt

from service.model.errors import ServiceError, UserErrorCode
from service.model.players.identity import Identity
from service.model.players.oidc import OidcProvider, usual_spelling
from service.model.validation import is_unicode
from service.runtime.outbound_tls import trusting
from service.runtime.provider_keys import ProviderKeys

# Only those with a public key: with any other, whoever can check a token could also forge one.
_ALGORITHMS = (
    *(f"{kind}{bits}" for kind in ("RS", "PS", "ES") for bits in (256, 384, 512)),
    "EdDSA",
)
# Access and logout tokens are signed with the same keys, and tell themselves apart by their type.
_ID_TOKEN_TYPES = ("jwt", "jose", "id_token+jwt")
# Keycloak and Cognito tell the kind in a claim instead.
_KIND_CLAIMS = ("typ", "token_use")
_ID_TOKEN_KINDS = ("id", "id_token", *_ID_TOKEN_TYPES)
# How far ahead of ours a provider's clock may be.
_LEEWAY_SECONDS = 60


class Verified(NamedTuple):
    """All that is taken from a token. Its e-mail address is left behind."""

    identity: Identity
    name: str | None


class IdTokens:
    def __init__(
        self, providers: Sequence[OidcProvider], extra_ca_file: Path | None = None
    ) -> None:
        self._providers = {
            each.issuer: (each, ProviderKeys(each, trusting(extra_ca_file))) for each in providers
        }

    async def try_providers(self) -> None:
        """Fetch each provider's keys, or raise a StartupError for one that is set up wrongly."""
        await asyncio.gather(*(keys.try_out() for _, keys in self._providers.values()))

    async def verify(self, token: str, nonce: str | None) -> Verified:
        """Return whose token it is, or refuse it with the reason."""
        if not self._providers:
            raise ServiceError(UserErrorCode.NOT_ALLOWED, "accounts.no_providers")
        token = token.strip()
        try:
            provider, keys = self._provider_of(token)
            claims = _decode(token, provider, await keys.held())
            claims = claims or _decode(token, provider, await keys.latest())
        except jwt.ExpiredSignatureError:
            raise _refusal("expired") from None
        except jwt.ImmatureSignatureError:
            raise _refusal("early") from None
        except jwt.InvalidAudienceError:
            raise _refusal("audience") from None
        except jwt.MissingRequiredClaimError as error:
            raise _refusal("incomplete", claim=error.claim) from None
        except (jwt.PyJWTError, UnicodeError, OverflowError):
            raise _refusal("malformed") from None
        if claims is None:
            raise _refusal("signature")
        _check_claims(claims, provider, nonce)
        return Verified(Identity(provider.issuer, claims["sub"]), _name_in(claims, provider))

    def _provider_of(self, token: str) -> tuple[OidcProvider, ProviderKeys]:
        """Return the provider that a token claims. Nothing else in it says where its key is."""
        unchecked = jwt.decode_complete(token, options={"verify_signature": False})
        header, issuer = unchecked["header"], str(unchecked["payload"].get("iss"))
        if header.get("alg") not in _ALGORITHMS:
            raise _refusal("algorithm")
        if str(header.get("typ", "jwt")).lower().rpartition("/")[2] not in _ID_TOKEN_TYPES:
            raise _refusal("other_kind")
        found = self._providers.get(usual_spelling(issuer))
        if found is None:
            raise _refusal("issuer")
        return found


def _decode(token: str, provider: OidcProvider, keys: list[jwt.PyJWK]) -> dict[str, Any] | None:
    """Return the token's claims, or None if none of the keys signed it."""
    header = jwt.get_unverified_header(token)
    for key in keys:
        if key.algorithm_name == header["alg"] and header.get("kid") in (None, key.key_id):
            try:
                return jwt.decode(
                    token,
                    key,
                    _ALGORITHMS,
                    options={"require": ["sub", "aud", "exp", "iat"]},
                    audience=provider.audiences,
                    leeway=_LEEWAY_SECONDS,
                )
            except jwt.InvalidSignatureError:
                continue
    return None


def _check_claims(claims: dict[str, Any], provider: OidcProvider, nonce: str | None) -> None:
    """Make the checks that OpenID Connect adds to those of any JWT."""
    kinds = (str(claims[name]).lower() for name in _KIND_CLAIMS if name in claims)
    # Only a logout or a security event has `events`.
    if "events" in claims or any(kind not in _ID_TOKEN_KINDS for kind in kinds):
        raise _refusal("other_kind")
    # The leeway is for a token that looks too new, and lengthens no token's life.
    if int(claims["exp"]) <= time.time():
        raise _refusal("expired")
    if not claims["sub"]:
        raise _refusal("incomplete", claim="sub")
    if not is_unicode(claims["sub"]):
        raise _refusal("malformed")
    is_shared = isinstance(claims["aud"], list) and set(claims["aud"]) - set(provider.audiences)
    if is_shared and claims.get("azp") not in provider.audiences:
        raise _refusal("audience")
    if nonce is not None and claims.get("nonce") != nonce:
        raise ServiceError(UserErrorCode.INVALID_INPUT, "accounts.id_token.nonce", field="nonce")


def _name_in(claims: dict[str, Any], provider: OidcProvider) -> str | None:
    """Return what to call the user. Some providers put an e-mail address where the name goes."""
    name = claims.get(provider.name_claim) if provider.name_claim else None
    return name if isinstance(name, str) and "@" not in name else None


def _refusal(reason: str, **details: Any) -> ServiceError:
    # Not UNAUTHENTICATED, on which clients throw away the player's own token.
    return ServiceError(
        UserErrorCode.INVALID_INPUT, f"accounts.id_token.{reason}", field="idToken", **details
    )

"""The OpenID providers that an operator trusts."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct


class OidcProvider(Struct, frozen=True, forbid_unknown_fields=True):
    """An issuer of ID tokens, and the client ids that it has given the app."""

    issuer: str
    audiences: tuple[str, ...]
    # Where its keys are, if its discovery document is not at the issuer.
    jwks_uri: str | None = None
    # The claim that names a new player. With none, no real name becomes public.
    name_claim: str | None = None

    def may_keep_keys_at(self, url: str) -> bool:
        return is_https(url) or (is_loopback(self.issuer) and is_loopback(url))


def usual_spelling(issuer: str) -> str:
    """Return an issuer as it is listed. Google documents two spellings of its own."""
    return f"https://{issuer}" if issuer == "accounts.google.com" else issuer


def parse_providers(text: str) -> tuple[OidcProvider, ...]:
    """Read the setting's JSON, or raise a ValueError that says what is wrong with it."""
    try:
        providers = msgspec.json.decode(text, type=tuple[OidcProvider, ...])
    except msgspec.DecodeError as error:
        example = '[{"issuer": "https://…", "audiences": ["…"]}]'
        raise ValueError(f"it should be JSON such as {example} ({error})") from None
    for provider in providers:
        issuer = provider.issuer
        if not (is_https(issuer) or is_loopback(issuer)) or set(issuer) & set("?# "):
            raise ValueError(f"the issuer {issuer!r} should be an https URL, or one on loopback")
        if provider.jwks_uri is not None and not provider.may_keep_keys_at(provider.jwks_uri):
            raise ValueError(f"the jwks_uri of {issuer} should be an https URL")
        if not provider.audiences or not all(provider.audiences):
            raise ValueError(f"the issuer {issuer} needs audiences, and none may be empty")
        if sum(other.issuer == issuer for other in providers) > 1:
            raise ValueError(f"the issuer {issuer} is listed twice; list its audiences together")
    return providers


def is_https(url: str) -> bool:
    parts = urlsplit(url)
    return parts.scheme == "https" and bool(parts.hostname)


def is_loopback(url: str) -> bool:
    """Tell whether a URL is an HTTP or HTTPS one on this machine."""
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https"):
        return False
    with suppress(ValueError):
        return ip_address(parts.hostname or "").is_loopback
    return parts.hostname == "localhost"

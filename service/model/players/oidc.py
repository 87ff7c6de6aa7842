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

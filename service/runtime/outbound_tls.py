"""Whom the service trusts when it calls an OpenID provider or a receiver of webhooks."""

import ssl
from pathlib import Path

import httpx


def trusting(extra_authorities: Path | None) -> ssl.SSLContext:
    """Return a context that trusts the public authorities, and those in a PEM file too."""
    context = httpx.create_ssl_context()
    if extra_authorities:
        context.load_verify_locations(extra_authorities)
    return context


def distrust_in(error: BaseException | None) -> str | None:
    """Return why a certificate was refused and what to do, if that is what caused the error."""
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    if not isinstance(error, ssl.SSLCertVerificationError):
        return None
    return (
        f"its certificate is not trusted ({error.verify_message}); if your own authority issued "
        "it, name that authority's PEM file in SOBREMESA_EXTRA_CA_FILE"
    )

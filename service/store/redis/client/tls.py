"""Builds the TLS context for Redis from the URL and the settings."""

import ssl

from service.model.settings import Settings
from service.model.startup import StartupError
from service.store.redis.client.url import RedisUrl


def tls_context(url: RedisUrl, settings: Settings) -> ssl.SSLContext | None:
    """Return the context that all connections share, or None for a URL without TLS.

    redis-py's own context would trust a given authority as well as the system's, not in its place.
    """
    options = url.options
    authorities = options.ssl_ca_certs or settings.redis_tls_ca_file
    certificate = options.ssl_certfile or settings.redis_tls_cert_file
    if not url.uses_tls:
        if settings.redis_tls_ca_file or settings.redis_tls_cert_file:
            raise StartupError("The SOBREMESA_REDIS_TLS_* settings need a rediss:// URL.")
        if any(name.startswith("ssl_") for name in options.model_fields_set):
            raise StartupError("The Redis URL's ssl_* options need a rediss:// URL.")
        return None
    try:
        context = ssl.create_default_context(cafile=authorities)
        if certificate:
            context.load_cert_chain(certificate, options.ssl_keyfile or settings.redis_tls_key_file)
    except OSError:
        raise StartupError(
            "The SOBREMESA_REDIS_TLS_* files must be readable PEM certificates and a matching key."
        ) from None
    if not settings.redis_tls_strict:
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    context.check_hostname = options.ssl_check_hostname and options.ssl_cert_reqs != "none"
    if options.ssl_cert_reqs == "none":
        context.verify_mode = ssl.CERT_NONE
    return context


def relaxed_checks(url: RedisUrl, settings: Settings) -> list[str]:
    """List the options and settings in force that weaken the check of Redis's certificate."""
    relaxations = {
        "ssl_cert_reqs=none": url.options.ssl_cert_reqs == "none",
        "ssl_check_hostname=false": not url.options.ssl_check_hostname,
        "SOBREMESA_REDIS_TLS_STRICT=false": not settings.redis_tls_strict,
    }
    return [name for name, applies in relaxations.items() if applies and url.uses_tls]

"""Parses a Redis URL. redis-py's own parser takes neither several hosts nor Valkey's schemes."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from pydantic import BaseModel, BeforeValidator, Field, FilePath, PositiveInt, ValidationError

from service.model.startup import StartupError

REDIS_PORT = 6379
SENTINEL_PORT = 26379
PLAIN_SCHEMES = ("redis", "valkey")
TLS_SCHEMES = ("rediss", "valkeys")
# Hosting platforms add these for other clients. None of them bears on safety or on the data.
IGNORED_OPTIONS = frozenset(
    {
        "decode_responses",
        "family",
        "health_check_interval",
        "protocol",
        "retry_on_timeout",
        "socket_keepalive",
    }
)


class Address(NamedTuple):
    """Names one server. With no port, `host` is the path of a Unix socket."""

    host: str
    port: int | None = None

    def __str__(self) -> str:
        return self.host if self.port is None else f"{self.host}:{self.port}"


class UrlOptions(BaseModel, extra="forbid", frozen=True, allow_inf_nan=False):
    """Holds the options of a URL's query, under the names that redis-py gives them."""

    db: int = 0
    max_connections: PositiveInt | None = None
    socket_timeout: float | None = Field(None, gt=0)
    socket_connect_timeout: float | None = Field(None, gt=0)
    ssl_ca_certs: FilePath | None = None
    ssl_certfile: FilePath | None = None
    ssl_keyfile: FilePath | None = None
    ssl_check_hostname: bool = True
    ssl_cert_reqs: Annotated[
        Literal["none", "optional", "required"],
        BeforeValidator(lambda text: text.lower().removeprefix("cert_")),
    ] = "required"


@dataclass(frozen=True)
class RedisUrl:
    """Holds the parts of a Redis URL."""

    addresses: tuple[Address, ...]
    uses_tls: bool
    database: int
    username: str | None
    password: str | None = field(repr=False)
    options: UrlOptions


def parse_url(url: str, mode: str) -> RedisUrl:
    """Split a URL into its parts, or raise a StartupError that quotes none of it.

    The URL may list several hosts, with commas: Sentinels, or a Cluster's first nodes.
    """
    try:
        scheme, _, rest = url.strip().partition("://")
        # urlsplit takes brackets only around a sole IPv6 host.
        parts = urlsplit(f"{scheme}://" + rest.replace("[", "%5B").replace("]", "%5D"))
        if parts.scheme == "unix" and parts.path:
            addresses, database = [Address(unquote(parts.path))], None
        elif parts.scheme in PLAIN_SCHEMES + TLS_SCHEMES:
            port = SENTINEL_PORT if mode == "sentinel" else REDIS_PORT
            hosts = unquote(parts.netloc.rpartition("@")[2]).split(",")
            addresses = [_parse_address(host, port) for host in hosts]
            database = int(path) if (path := parts.path.strip("/")) else None
        else:
            raise ValueError
    except ValueError:
        raise StartupError(
            "The Redis URL must look like redis://[[user]:password@]host[:port][/database], "
            "rediss://... for TLS, or unix:///path, with a password's symbols percent-encoded."
        ) from None
    options = _parse_options(parts.query)
    if len(addresses) > 1 and mode == "standalone":
        raise StartupError(
            "A Redis URL with several hosts needs SOBREMESA_REDIS_MODE=sentinel or cluster."
        )
    return RedisUrl(
        tuple(addresses),
        parts.scheme in TLS_SCHEMES,
        options.db if database is None else database,
        unquote(parts.username or "") or None,
        unquote(parts.password or "") or None,
        options,
    )


def _parse_address(host: str, default_port: int) -> Address:
    parts = urlsplit(f"//{host.strip()}")
    if not parts.hostname:
        raise ValueError
    return Address(parts.hostname.encode("idna").decode(), parts.port or default_port)


def _parse_options(query: str) -> UrlOptions:
    given = {name: value for name, value in parse_qsl(query) if name not in IGNORED_OPTIONS}
    try:
        return UrlOptions.model_validate(given)
    except ValidationError as failure:
        error = failure.errors()[0]
    if error["type"] == "extra_forbidden":
        # The unknown name is not quoted, since it may be the tail of a password with a ? in it.
        known = ", ".join(UrlOptions.model_fields)
        raise StartupError(f"The Redis URL has an unknown option: it takes {known}.")
    reason = error["msg"][0].lower() + error["msg"][1:]
    raise StartupError(f"The Redis URL's {error['loc'][0]} is not valid: {reason}.")

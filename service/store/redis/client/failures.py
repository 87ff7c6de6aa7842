"""Tells outages from mistakes among redis-py's errors, and words them for an operator."""

import os
import socket
import ssl

from redis import exceptions

# Everything that redis-py raises when a server fails or refuses.
FAILURES = (exceptions.RedisError, exceptions.RedisClusterException)
OUTAGE_CODES = frozenset(
    {"BUSY", "CLUSTERDOWN", "LOADING", "MASTERDOWN", "MISCONF", "NOREPLICAS", "OOM", "READONLY"}
)
# OpenSSL's codes for the faults that only X509_V_FLAG_X509_STRICT finds.
STRICT_VERIFY_CODES = range(78, 95)


class UnusableError(exceptions.RedisError):
    """Says that a server cannot serve us. The message is a clause that can be shown as it is."""


class SlotMovingError(exceptions.RedisError):
    """Says that a command did not run because its Cluster slot is between two shards."""


class ReplacedError(UnusableError):
    """Says that the server which answered may no longer be the primary."""

    def __init__(self) -> None:
        super().__init__("another server has become the primary")


def is_worth_resending(failure: Exception) -> bool:
    """Tell whether the same command may succeed at once, over another connection."""
    return type(failure) in (exceptions.ConnectionError, ReplacedError)


def is_outage(failure: Exception) -> bool:
    """Tell whether the same command may succeed later."""
    if isinstance(failure, exceptions.ResponseError):
        return (
            failure.status_code in OUTAGE_CODES
            or isinstance(failure, exceptions.ClusterError)
            or str(failure).startswith("max number of clients")
            or _is_about_the_database(failure)
        )
    return not isinstance(failure, exceptions.DataError)


def is_lack_of_rights(failure: Exception) -> bool:
    """Tell whether Redis refused a command, or one within a script, under its ACL."""
    return isinstance(failure, exceptions.NoPermissionError) or str(failure).startswith(
        ("ACL failure in script", "The user executing the script")
    )


def error_reply(failure: Exception) -> str:
    """Return the error as Redis sent it, with the code that redis-py takes off some messages."""
    code, message = getattr(failure, "status_code", None), str(failure)
    return f"{code} {message}" if code and not message.startswith(code) else message


def describe(failure: BaseException, database: int) -> str:
    """Say in a clause what went wrong. It never quotes a reply, which may repeat a password."""
    match failure:
        case UnusableError():
            return str(failure)
        case SlotMovingError():
            return "a slot is moving"
        case exceptions.TimeoutError() | TimeoutError():
            return "it did not answer in time"
        case exceptions.InvalidResponse():
            return "what answers there is not Redis"
        case exceptions.AuthenticationError(status_code="NOAUTH"):
            return "it needs a password"
        case exceptions.AuthenticationError():
            return "it refused the user name or password"
        case exceptions.RedisError() if str(failure).startswith("max number of clients"):
            return "it has too many clients"
        case exceptions.ResponseError() if _is_about_the_database(failure):
            return f"it has no database {database}"
        case exceptions.RedisError(status_code=str(code)):
            return f"it answered {code}"
        case exceptions.SlotNotCoveredError():
            return "a slot of its Cluster has no shard"
        case ssl.SSLCertVerificationError():
            return _describe_certificate(failure)
        case ssl.SSLError():
            return "the TLS handshake failed"
        case socket.gaierror():
            return "the host name was not found"
        case OSError(errno=int(number)) if not isinstance(failure, ConnectionResetError):
            return os.strerror(number).lower()
        case OSError() if not isinstance(failure, ConnectionResetError):
            return "no address of its host took the connection"
        case exceptions.RedisClusterException() if str(failure).startswith("Cluster mode is not"):
            if _is_about_the_database(failure.__context__):
                return f"it has no database {database}"
            return "it is not a Cluster"
    if failure.__cause__:
        return describe(failure.__cause__, database)
    return "it closed the connection (does it expect TLS or a client certificate?)"


def _is_about_the_database(failure: BaseException | None) -> bool:
    return str(failure).startswith(("DB index is out of range", "SELECT is not allowed"))


def _describe_certificate(failure: ssl.SSLCertVerificationError) -> str:
    clause = f"its TLS certificate is not trusted ({failure.verify_message.rstrip('.')})"
    if failure.verify_code in STRICT_VERIFY_CODES:
        return f"{clause}; reissue it, or set SOBREMESA_REDIS_TLS_STRICT=false"
    return clause

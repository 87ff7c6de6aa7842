"""Keeps a path of the public port for callers on this machine."""

from ipaddress import ip_address

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from service.http.refusals import not_found

_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-", "x-real-ip")


def for_local_callers(app: ASGIApp) -> ASGIApp:
    """Return an app that answers everyone else as if it did not exist."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        await (app if _is_local(scope) else not_found)(scope, receive, send)

    return guard


def _is_local(scope: Scope) -> bool:
    # A private address proves nothing: behind a balancer or Docker, the whole internet has one.
    if not scope.get("client") or not _is_loopback(scope["client"][0]):
        return False
    # A proxy on this machine shows by its headers, the public name, or nginx's default HTTP/1.0.
    headers = Headers(scope=scope)
    if scope.get("http_version") == "1.0" or any(n.startswith(_PROXY_HEADERS) for n in headers):
        return False
    host = headers.get("host", "").lower()
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    return name in ("localhost", "0.0.0.0") or _is_loopback(name)


def _is_loopback(text: str) -> bool:
    try:
        address = ip_address(text)
    except ValueError:
        return False
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback

"""On the public port, /metrics is for this machine alone."""

import httpx
import pytest
from starlette.responses import Response

from service.http.local_callers import for_local_callers


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"host": "LocalHost:8000"}, 200),
        ({"host": "[::1]:8000"}, 200),
        ({"host": "games.example"}, 404),
        ({"x-forwarded-for": "127.0.0.1"}, 404),
        ({"x-forwarded-proto": "https"}, 404),
        ({"x-real-ip": "203.0.113.9"}, 404),
        ({"forwarded": "for=203.0.113.9"}, 404),
    ],
)
def test_what_a_proxy_on_this_machine_passes_on_is_turned_away(node, http, headers, status):
    assert http.get(f"{node.url}/metrics", headers=headers).status_code == status
    assert http.get(f"{node.url}/healthz", headers=headers).status_code == 200


@pytest.mark.parametrize(
    ("peer", "status"),
    [("::1", 200), ("::ffff:127.0.0.1", 200), ("172.17.0.1", 404), ("203.0.113.9", 404)],
)
async def test_so_is_any_other_machine(peer, status):
    transport = httpx.ASGITransport(for_local_callers(Response()), client=(peer, 50000))
    async with httpx.AsyncClient(transport=transport) as client:
        assert (await client.get("http://localhost/metrics")).status_code == status

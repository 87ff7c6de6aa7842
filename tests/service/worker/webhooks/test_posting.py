"""A webhook's connection, and the body of its answer."""

import httpx
import pytest

from service.model.settings import Settings
from service.model.work import Notice
from service.worker.webhooks import posting
from service.worker.webhooks.posting import Poster, Verdict
from tests.support.webhooks import Receiver


async def post_three(answer):
    """Gives the verdicts, and how many connections they took."""
    with Receiver(keeps_connections=True) as receiver:
        receiver.answers = [answer] * 3
        poster = Poster(Settings(**receiver.settings))
        verdicts = {(await poster.post(Notice(f"id{n}", "{}"))).verdict for n in range(3)}
        await poster.close()
    return verdicts, receiver.connections


@pytest.mark.parametrize(("status", "verdict"), [(200, Verdict.DELIVERED), (500, Verdict.FAILED)])
async def test_webhooks_share_a_connection(status, verdict, monkeypatch):
    monkeypatch.setattr(posting, "_LIMITS", httpx.Limits(keepalive_expiry=60))
    monkeypatch.setattr(posting, "_BODY_SECONDS", 60)
    assert await post_three((status, {"Content-Length": "0"})) == ({verdict}, 1)


async def test_a_success_whose_body_never_comes_is_still_a_success():
    assert await post_three((200, {"Content-Length": "9"})) == ({Verdict.DELIVERED}, 3)

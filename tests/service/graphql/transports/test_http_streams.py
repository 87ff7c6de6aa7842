import asyncio
import json
from email import message_from_bytes

import pytest

from tests.support.toy_graphql import SECRET, code_of, rate_limited, serve_toy, until

SSE = {"Accept": "text/event-stream"}
MULTIPART = {"Accept": 'multipart/mixed;subscriptionSpec="1.0", application/json'}
NEWS = "subscription { news { text } }"
both = pytest.mark.parametrize("headers", [SSE, MULTIPART], ids=["sse", "multipart"])


def read(response):
    """The stream's results, and whether it was completed rather than cut short."""
    if response.headers["Content-Type"].startswith("text/event-stream"):
        events = response.text.split("\n\n")
        results = [json.loads(e.partition("data: ")[2]) for e in events if "event: next" in e]
        return results, events[-2:] == ["event: complete\ndata:", ""]
    head = f"Content-Type: {response.headers['Content-Type']}\r\n\r\n".encode()
    message = message_from_bytes(head + response.content)
    parts = [json.loads(part.get_payload(decode=True) or "{}") for part in message.get_payload()]
    return [part["payload"] or part for part in parts if part], not message.defects


@both
async def test_a_subscription_streams_to_completion(toy, headers):
    response = await toy.post("subscription { count(to: 2) }", headers=headers)
    assert read(response) == ([{"data": {"count": 1}}, {"data": {"count": 2}}], True)


async def test_sse_carries_single_results_and_refusals_by_get_too(toy):
    response = await toy.http.get("/", params={"query": "{ echo }"}, headers=SSE)
    assert read(response) == ([{"data": {"echo": "hello"}}], True)
    [refusal], completed = read(await toy.post("subscription {", headers=SSE))
    assert (code_of(refusal), completed) == ("BAD_REQUEST", True)


async def test_the_multipart_protocol_is_named_as_apollo_ios_compares_it(toy):
    reply = await toy.post("subscription { count(to: 1) }", headers=MULTIPART)
    assert "subscriptionSpec=1.0" in reply.headers["Content-Type"].split("; ")


async def test_a_multipart_client_gets_plain_json_for_a_query(toy):
    assert (await toy.post("{ echo }", headers=MULTIPART)).json() == {"data": {"echo": "hello"}}


@both
@pytest.mark.parametrize(
    ("error", "code"), [(rate_limited(), "RATE_LIMITED"), (KeyError(SECRET), "INTERNAL")]
)
async def test_a_failure_in_mid_stream_is_told_and_ends_it(toy, headers, error, code):
    request = asyncio.create_task(toy.post(NEWS, headers=headers))
    await until(lambda: toy.world.feeds)
    text = "line\n\nevent: complete\r\n--graphql--\r\n"
    toy.world.publish(toy.news(text))
    toy.world.publish(error)
    [first, failure], completed = read(await request)
    assert first == {"data": {"news": {"text": text}}}
    assert (code_of(failure), completed) == (code, True)
    assert SECRET not in str(failure)


@pytest.mark.parametrize(("headers", "beat"), [(SSE, b":\n\n"), (MULTIPART, b"\r\n{}\r\n")])
async def test_an_idle_stream_has_heartbeats_and_leaving_closes_its_generator(headers, beat):
    async with serve_toy(heartbeat_seconds=0.02) as toy:
        async with toy.http.stream("POST", "/", json={"query": NEWS}, headers=headers) as response:
            received = b""
            async for chunk in response.aiter_raw():
                received += chunk
                if received.count(beat) >= 3:
                    assert toy.world.feeds
                    await response.aclose()
                    break
        assert received.count(beat) >= 3
        await until(lambda: not toy.world.feeds)


@pytest.mark.parametrize(("headers", "codes"), [(SSE, []), (MULTIPART, ["UNAVAILABLE"])])
async def test_shutdown_ends_old_and_new_streams_without_completing_them(toy, headers, codes):
    request = asyncio.create_task(toy.post(NEWS, headers=headers))
    await until(lambda: toy.world.feeds)
    await toy.endpoint.close_streams()
    assert not toy.world.feeds
    for response in (await request, await toy.post(NEWS, headers=headers)):
        results, completed = read(response)
        assert ([code_of(result) for result in results], completed) == (codes, False)

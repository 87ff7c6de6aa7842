"""Subscribers who are given one object with `shared_results` share its execution."""

import pytest

from tests.support.toy_graphql import until

WITH_SUFFIX = """subscription ($after: Int!, $suffix: String!) {
  news(after: $after) { counted(suffix: $suffix) }
}"""


async def results(socket, count):
    messages = [await socket.receive() for _ in range(count)]
    return {message["id"]: message["payload"]["data"]["news"] for message in messages}


@pytest.mark.parametrize(("shared_results", "renders"), [({}, 3), (None, 4)])
async def test_one_execution_serves_each_document_and_its_variables(toy, shared_results, renders):
    async with toy.socket() as socket:
        await socket.start("a", WITH_SUFFIX, after=1, suffix="!")
        await socket.start("other cursor", WITH_SUFFIX, after=2, suffix="!")
        await socket.start("other suffix", WITH_SUFFIX, after=1, suffix="?")
        await socket.start("other document", "subscription { news { said: counted } }")
        await until(lambda: len(toy.world.feeds) == 4)
        toy.world.publish(toy.news("hi", shared_results))
        assert await results(socket, 4) == {
            "a": {"counted": "hi!"},
            "other cursor": {"counted": "hi!"},
            "other suffix": {"counted": "hi?"},
            "other document": {"said": "hi"},
        }
    assert toy.world.renders == renders


@pytest.mark.parametrize(
    "selection",
    [
        "{ news { text counted @include(if: $more) } }",
        "{ news { text ... @include(if: $more) { counted } } }",
        "{ news { ...More } } fragment More on News { text counted @include(if: $more) }",
    ],
)
async def test_a_variable_that_changes_the_selection_is_never_shared_across(toy, selection):
    async with toy.socket() as socket:
        for more in (True, False):
            await socket.start(str(more), f"subscription ($more: Boolean!) {selection}", more=more)
        await until(lambda: len(toy.world.feeds) == 2)
        toy.world.publish(toy.news("hi", {}))
        assert await results(socket, 2) == {
            "True": {"text": "hi", "counted": "hi"},
            "False": {"text": "hi"},
        }


async def test_work_in_flight_is_shared_and_outlives_whoever_began_it(toy):
    async with toy.socket() as socket:
        for id_ in "abc":
            await socket.start(id_, "subscription { news { gated } }")
        await until(lambda: len(toy.world.feeds) == 3)
        toy.world.publish(toy.news("hi", {}))
        await until(lambda: toy.world.renders)
        await socket.send(type="complete", id="a")
        await until(lambda: len(toy.world.feeds) == 2)
        toy.world.gate.set()
        assert await results(socket, 2) == {"b": {"gated": "hi"}, "c": {"gated": "hi"}}
    assert toy.world.renders == 1


def publish_to_each(toy, related):
    """Gives each subscriber an event of its own, all with the same list in them."""
    for number, feed in enumerate(toy.world.feeds):
        news = toy.news(f"for {number}", {})
        news.related = related
        feed.put_nowait(news)


async def test_a_common_list_is_rendered_anew_if_it_asks_who_reads(toy):
    async with (
        toy.socket(payload={"Authorization": "Ana"}) as ana,
        toy.socket(payload={"Authorization": "Bo"}) as bo,
    ):
        for socket in (ana, bo):
            await socket.start("a", "subscription { news { related { reader } } }")
        await until(lambda: len(toy.world.feeds) == 2)
        publish_to_each(toy, [toy.news("hi")])
        assert await results(ana, 1) == {"a": {"related": [{"reader": "Ana"}]}}
        assert await results(bo, 1) == {"a": {"related": [{"reader": "Bo"}]}}


async def test_an_error_in_a_common_list_reaches_every_subscriber(toy):
    async with toy.socket() as socket:
        for id_ in "ab":
            await socket.start(id_, "subscription { news { related { tallied } } }")
        await until(lambda: len(toy.world.feeds) == 2)
        publish_to_each(toy, [toy.news("broken")])
        for _ in "ab":
            (error,) = (await socket.receive())["payload"]["errors"]
            assert error["path"] == ["news", "related", 0, "tallied"]

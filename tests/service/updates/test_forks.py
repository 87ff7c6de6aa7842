"""A client that names its last event is told when storage has lost it and play has gone on."""

from datetime import datetime, timedelta, timezone

import pytest

from service.store import keys
from tests.support.client import FaultError
from tests.support.rest import Rest

FOLLOW = """subscription($id: ID!, $after: Int, $at: DateTime) {
    tableUpdates(tableId: $id, afterVersion: $after, afterEventAt: $at) { events { version } } }"""
EVENTS = """query($id: ID!, $after: Int!, $at: DateTime) {
    table(id: $id) { events(afterVersion: $after, afterEventAt: $at) { version } } }"""


class Story:
    """A table with a backup, and one event after it."""

    def __init__(self, player, redis):
        self.player, self._redis = player, redis
        self.id = player.create()["id"]
        self.path = f"/tables/{self.id}"
        self._backup = self.dump()
        self.kept, self.lost = self.last_event(), self.go_on(1)

    def last_event(self):
        return self.player.events(self.id, "version at")[-1]

    def go_on(self, events):
        for _ in range(events):
            self.player.do("sendEmote", tableId=self.id, emote="WOW")
        return self.last_event()

    def restore(self, dumps=None):
        """Puts the table back in one step, and tells no node."""
        script = "for i, k in ipairs(KEYS) do redis.call('RESTORE', k, 0, ARGV[i], 'REPLACE') end"
        dumps = dumps or self._backup
        self._redis.command("EVAL", script, len(dumps), *dumps, *dumps.values())

    def dump(self):
        names = (keys.table(self.id), f"{keys.table(self.id)}:log")
        return {name: self._redis.command("DUMP", name) for name in names}


@pytest.fixture
def story(guest, shared_redis):
    return Story(guest(), shared_redis)


def by_subscription(story, version, at):
    with story.player.subscribe(FOLLOW, id=story.id, after=version, at=at) as updates:
        return updates.next()["events"]


def by_query(story, version, at):
    return story.player.query(EVENTS, id=story.id, after=version, at=at)["events"]


def by_rest_page(story, version, at):
    given = {"afterVersion": version, "afterEventAt": at}
    return Rest(story.player).get(f"{story.path}/events", **given)["events"]


def by_rest_stream(story, version, at):
    given = {"afterVersion": version, "afterEventAt": at}
    with Rest(story.player).stream(f"{story.path}/stream", **given) as messages:
        return messages.next()["data"]["events"]


def refusals(story, version, at):
    """The code with which each way of resuming refuses."""
    codes = set()
    for resume in (by_subscription, by_query):
        with pytest.raises(FaultError) as raised:
            resume(story, version, at)
        codes.add(raised.value.code)
    for route in ("events", "stream"):
        given = {"afterVersion": version, "afterEventAt": at}
        codes.add(Rest(story.player).problem("GET", f"{story.path}/{route}", **given)["code"])
    return codes


@pytest.mark.parametrize("events_since", [0, 1, 3])
def test_a_lost_event_is_refused_and_a_kept_one_resumes(story, events_since):
    story.restore()
    latest = story.go_on(events_since)
    assert refusals(story, **story.lost) == {"VERSION_AHEAD"}
    for resume in (by_subscription, by_query, by_rest_page, by_rest_stream):
        versions = [event["version"] for event in resume(story, **story.kept)]
        assert versions == list(range(story.kept["version"] + 1, latest["version"] + 1))
        assert resume(story, **latest) == []


def test_a_time_may_come_back_in_another_zone_and_precision(story):
    moment = datetime.fromisoformat(story.kept["at"]).astimezone(timezone(timedelta(hours=5.5)))
    for resume in (by_query, by_rest_page):
        assert len(resume(story, story.kept["version"], moment.isoformat())) == 1


def test_a_time_must_be_one_and_needs_a_version(story):
    assert refusals(story, 0, story.kept["at"]) == {"INVALID_INPUT"}
    for text in ("yesterday", story.kept["at"].removesuffix("Z")):
        assert refusals(story, 1, text) == {"BAD_REQUEST", "INVALID_INPUT"}


def test_an_event_source_is_checked_by_its_last_id(story):
    rest, path = Rest(story.player), f"{story.path}/stream"
    with rest.stream(path, checkHistory=True) as messages:
        held = {"Last-Event-ID": messages.next()["id"]}
    story.go_on(1)
    # It asks for its first URL again, whose parameters the header overrides.
    first = {"afterVersion": story.kept["version"], "afterEventAt": story.kept["at"]}
    with rest.stream(path, held, checkHistory=True, **first) as messages:
        assert len(messages.next()["data"]["events"]) == 1

    story.restore()
    story.go_on(3)
    assert rest.problem("GET", path, headers=held, checkHistory=True)["code"] == "VERSION_AHEAD"
    problem = rest.problem("GET", path, headers={"Last-Event-ID": "3@soon"})
    assert (problem["code"], problem["field"]) == ("INVALID_INPUT", "Last-Event-ID")


def test_an_open_stream_notices_a_fork_that_has_overtaken_it(story):
    own = story.dump()
    story.restore()
    story.go_on(3)
    other = story.dump()
    story.restore(own)
    with story.player.follow(story.id) as updates:
        updates.next()
        story.restore(other)
        story.go_on(1)
        with pytest.raises(FaultError) as raised:
            updates.next()
    assert raised.value.code == "VERSION_AHEAD"

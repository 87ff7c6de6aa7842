from contextlib import ExitStack

import pytest

from service.model.tables import log
from service.store import keys
from tests.support.client import Client, FaultError, play, seat_all
from tests.support.processes import Node
from tests.support.redis_server import RedisServer


def at_version(version):
    return lambda update: update["events"] and update["events"][-1]["version"] == version


def fault_of(updates):
    with pytest.raises(FaultError) as fault:
        updates.until(lambda _: False)
    return fault.value.code


def test_a_table_made_on_one_node_is_played_on_a_second_and_watched_on_the_first(
    guest, spectator, other_node
):
    players = [guest(), guest()]
    table_id = seat_all(players)
    with spectator.follow(table_id, after=0) as updates:
        table = play([player.on(other_node) for player in players], table_id)
        updates.until(at_version(table["version"]))
    assert updates.events == spectator.events(table_id)


def test_a_subscriber_that_reconnects_gets_exactly_what_it_missed(guest, other_node):
    players = [guest(), guest()]
    table_id = seat_all(players, seed="long")
    with players[0].follow(table_id) as before:
        first = before.next()
        assert first["events"] == []
        before.until(at_version(play(players, table_id, moves=3)["version"]))
    latest = play(players, table_id, moves=5)["version"]
    with players[0].on(other_node).follow(table_id, after=before.events[-1]["version"]) as after:
        after.until(at_version(latest))
    assert before.events + after.events == players[0].events(table_id)[first["table"]["version"] :]


async def test_a_long_backlog_comes_two_hundred_events_at_a_time(guest, service):
    ana = guest()
    table_id = ana.create()["id"]
    await service.committer.change(
        table_id, lambda draft: draft.emit(*[log.EmoteSent(0, log.Emote.WOW)] * 448)
    )
    with ana.follow(table_id, after=0) as updates:
        updates.until(at_version(450))
    assert [len(update["events"]) for update in updates.received] == [200, 200, 50]
    assert [event["version"] for event in updates.events] == list(range(1, 451))


def test_a_subscription_that_cannot_start_says_why(guest, spectator):
    table = guest().create()
    private = guest().create(visibility="PRIVATE")
    for table_id, after, code in [
        (table["id"], table["version"] + 1, "VERSION_AHEAD"),
        (table["id"], -1, "INVALID_INPUT"),
        (private["id"], None, "NOT_FOUND"),
        ("t_" + "a" * 24, None, "NOT_FOUND"),
        ("nonsense", None, "NOT_FOUND"),
    ]:
        with spectator.follow(table_id, after) as updates:
            assert fault_of(updates) == code


def test_the_seat_and_the_right_to_watch_are_checked_for_each_update(guest):
    ana, bo = guest(), guest()
    table_id = ana.create(seats=3)["id"]
    with bo.follow(table_id) as updates:
        assert updates.next()["table"]["mySeat"] is None
        bo.do("joinTable", tableId=table_id)
        assert updates.until(lambda update: update["events"])["table"]["mySeat"] == 1

    private = ana.create(seats=3, visibility="PRIVATE")
    bo.do("joinTable", inviteCode=private["inviteCode"])
    with bo.follow(private["id"]) as updates:
        updates.next()
        bo.do("leaveTable", tableId=private["id"])
        assert fault_of(updates) == "NOT_FOUND"


def test_viewers_who_send_the_same_query_each_get_their_own_view(guest, spectator):
    players = [guest(), guest()]
    table_id = seat_all(players)
    viewers = [*players, spectator, guest(), spectator.on(language="es")]
    select = "version mySeat inviteCode state { ... on KumbhaState { seats { goal } } }"
    with ExitStack() as stack:
        streams = [stack.enter_context(viewer.follow(table_id, table=select)) for viewer in viewers]
        start = max(stream.next()["table"]["version"] for stream in streams)
        latest = play(players, table_id, moves=4)["version"]
        for viewer, stream in zip(viewers, streams, strict=True):
            assert stream.until(at_version(latest))["table"] == viewer.table(table_id, select)
            assert stream.events == viewer.events(table_id)[start:]


def test_presence_follows_connections_across_nodes_and_raises_no_version(guest, other_node):
    ana, bo = guest(), guest()
    table_id = seat_all([ana, bo])

    def online(update):
        return [seat["online"] for seat in update["table"]["seats"]]

    with ana.follow(table_id) as updates, ana.follow(table_id, table="version") as incurious:
        first = updates.next()
        incurious.next()
        assert online(first) == [True, False]
        with bo.on(other_node).follow(table_id) as phone:
            phone.next()
            assert online(updates.next()) == [True, True]
            with bo.follow(table_id) as laptop:
                laptop.next()
            assert ana.table(table_id)["seats"][1]["online"]
        last = updates.next()
        assert (online(last), last["events"]) == ([True, False], [])
        assert last["table"]["version"] == first["table"]["version"]
        ana.do("sendEmote", tableId=table_id, emote="WOW")
        assert len(incurious.next()["events"]) == 1


def test_heartbeats_mend_lost_wake_ups_lapsed_presence_and_lost_commits(http):
    with (
        RedisServer() as redis,
        Node(redis.url, bots=False, heartbeat_seconds=0.3) as node,
        Node(redis.url, bots=False, heartbeat_seconds=0.3) as doomed,
    ):
        ana, bo = Client(node, http).sign_in(), Client(doomed, http).sign_in()
        table_id = seat_all([ana, bo])
        key = keys.table(table_id)
        older = redis.command("DUMP", key)
        with ana.follow(table_id) as updates, bo.follow(table_id) as vanishing:
            vanishing.next()
            redis.command("CLIENT", "KILL", "TYPE", "pubsub")
            latest = bo.do("sendEmote", tableId=table_id, emote="WOW")["version"]
            updates.until(lambda update: update["table"]["version"] == latest)

            doomed.kill()
            updates.until(lambda update: not update["table"]["seats"][1]["online"])

            redis.command("RESTORE", key, 0, older, "REPLACE")
            assert fault_of(updates) == "VERSION_AHEAD"

import pytest

from tests.support.client import FaultError, play, seat_all

MINE = """subscription { myTableUpdates {
    table { id version status mySeat isMyTurn } events { version } } }"""


def test_one_subscription_carries_old_and_new_tables_to_their_end(guest, other_node):
    ana, bo = guest(), guest()
    ended = ana.do("resign", tableId=seat_all([ana, bo]))["id"]
    old = seat_all([ana, bo])
    with ana.on(other_node).subscribe(MINE) as updates:
        assert updates.next()["table"]["id"] == old
        new = seat_all([bo, ana], "CALABAZA")
        updates.until(lambda update: update["table"]["id"] == new)
        for table_id, players in ((new, [bo, ana]), (old, [ana, bo])):
            last = play(players, table_id)["version"]
            updates.until(lambda update, last=last: update["events"][-1:] == [{"version": last}])
            first, *rest = [u for u in updates.received if u["table"]["id"] == table_id]
            versions = [event["version"] for update in rest for event in update["events"]]
            assert versions == list(range(first["table"]["version"] + 1, last + 1))
    assert ended not in {update["table"]["id"] for update in updates.received}


def test_a_table_goes_quiet_when_the_player_leaves_and_returns_when_they_do(guest):
    ana, bo = guest(), guest()
    table_id = bo.create(seats=4)["id"]
    ana.do("joinTable", tableId=table_id)
    with ana.subscribe(MINE) as updates:
        updates.next()
        ana.do("leaveTable", tableId=table_id)
        assert updates.next()["table"]["mySeat"] is None
        bo.do("addBot", tableId=table_id)
        ana.do("joinTable", tableId=table_id)
        assert updates.next()["table"]["mySeat"] == 1


def test_the_last_to_leave_is_host_no_longer(guest):
    ana = guest()
    table_id = ana.create()["id"]
    with ana.subscribe("subscription { myTableUpdates { table { mySeat isHost } } }") as updates:
        updates.next()
        ana.do("leaveTable", tableId=table_id)
        assert updates.next()["table"] == {"mySeat": None, "isHost": False}


def test_it_needs_a_token(spectator):
    with spectator.subscribe(MINE) as updates, pytest.raises(FaultError) as fault:
        updates.next()
    assert fault.value.code == "UNAUTHENTICATED"


def test_leaving_a_private_table_is_told_with_nothing_that_came_after(guest):
    ana, bo = guest(), guest()
    table = bo.create(seats=3, visibility="PRIVATE")
    seated = ana.do("joinTable", inviteCode=table["inviteCode"])
    with ana.subscribe(MINE) as updates:
        updates.next()
        ana.do("leaveTable", tableId=table["id"])
        last = updates.next()
        assert (last["table"]["mySeat"], last["table"]["version"]) == (None, seated["version"])
        assert last["events"] == []
        bo.do("addBot", tableId=table["id"])
        other = ana.create()["id"]
        assert updates.next()["table"]["id"] == other


def test_a_finished_table_is_sent_again_with_an_offer_of_a_rematch(guest, other_node):
    ana, bo = guest(), guest()
    old = ana.do("resign", tableId=seat_all([ana, bo]))["id"]
    waiting = bo.create()["id"]
    mine = "subscription { myTableUpdates { table { id rematchTableId } } }"
    with bo.on(other_node).subscribe(mine) as updates:
        assert updates.next()["table"]["id"] == waiting
        new = ana.do("rematch", tableId=old)["id"]
        assert updates.next()["table"] == {"id": old, "rematchTableId": new}

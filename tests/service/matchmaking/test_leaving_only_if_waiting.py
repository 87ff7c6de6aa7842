"""Ending a search never gives up a game."""

from tests.support.client import seat_all


def test_a_waiting_table_is_left_and_a_repeat_changes_nothing(guest):
    ana, bruno = guest(), guest()
    table = ana.create(seats=3, rated=True)
    bruno.do("joinTable", inviteCode=table["inviteCode"])
    assert bruno.do("leaveTable", tableId=table["id"], onlyIfWaiting=True)["mySeat"] is None
    seats = ana.do("startTable", tableId=table["id"])["seats"]
    bruno.do("leaveTable", tableId=table["id"], onlyIfWaiting=True)
    assert ana.table(table["id"])["seats"] == seats


def test_a_game_that_has_started_is_kept(guest, node, http):
    ana, bruno = guest(), guest()
    table_id = seat_all([ana, bruno], rated=True)
    refusal = ana.refusal("leaveTable", tableId=table_id, onlyIfWaiting=True)
    reply = http.post(
        f"{node.url}/v1/tables/{table_id}/leave?onlyIfWaiting=true", headers=ana.headers
    )
    assert (refusal["code"], reply.status_code) == ("WRONG_STATUS", 409)
    assert ana.table(table_id)["status"] == "PLAYING"

from functools import partial

from tests.support.backstage import all_at_once
from tests.support.client import play, seat_all


def finished(players, **given):
    table_id = seat_all(players, **given)
    return players[0].do("resign", tableId=table_id)


def standings(table_id, *viewers):
    return [viewer.table(table_id, "myRematch")["myRematch"] for viewer in viewers]


def test_all_who_ask_get_one_table_with_rotated_seats_and_a_fresh_seed(guest, other_node):
    ana, bo = guest(), guest().on(other_node)
    old = finished([ana, bo], seed="first game", visibility="PRIVATE")
    tables = all_at_once([partial(p.do, "rematch", tableId=old["id"]) for p in (ana, bo) * 2])

    (new_id,) = {table["id"] for table in tables}
    new = ana.table(new_id)
    assert [table["mySeat"] for table in tables] == [1, 0, 1, 0]
    assert (new["status"], new["seeded"]) == ("PLAYING", False)
    assert new["seedHash"] != old["seedHash"]
    assert bo.table(old["id"])["rematchTableId"] == new_id
    offers = [e for e in ana.events(old["id"]) if e["__typename"] == "RematchOfferedEvent"]
    assert len(offers) == 1


def test_a_seat_is_kept_for_a_player_until_the_host_starts_without_them(guest):
    ana, bo = guest(), guest()
    old = finished([ana, bo])
    new = bo.do("rematch", tableId=old["id"])
    assert (new["status"], new["isHost"], new["seats"][1]["reserved"]) == ("WAITING", True, True)
    assert guest().refusal("joinTable", tableId=new["id"])["code"] == "TABLE_FULL"
    assert bo.do("startTable", tableId=new["id"])["seats"][1]["bot"] == "HARD"
    assert ana.refusal("rematch", tableId=old["id"])["code"] == "TABLE_FULL"


def test_a_rematch_against_bots_starts_at_once(guest):
    ana = guest()
    table = ana.create(seats=3, bots=["EASY"], fillWith="RANDOM")
    ana.do("startTable", tableId=table["id"])
    play([ana], table["id"])
    new = ana.do("rematch", tableId=table["id"])
    assert new["status"] == "PLAYING"
    assert [seat["bot"] for seat in new["seats"]] == ["RANDOM", "EASY", None]


def test_a_host_who_only_watched_may_have_the_bots_play_again(guest):
    host = guest()
    table = host.create(bots=["RANDOM", "RANDOM"])
    host.wait_for(table["id"], lambda t: t["result"])
    assert len({host.do("rematch", tableId=table["id"])["id"] for _ in range(2)}) == 1


def test_a_rematch_needs_a_finished_game_and_a_seat_in_it(guest):
    players = [guest(), guest()]
    assert players[0].refusal("rematch", tableId=seat_all(players))["code"] == "WRONG_STATUS"
    assert guest().refusal("rematch", tableId=finished(players)["id"])["code"] == "NOT_ALLOWED"


def test_a_rematch_can_be_declined(guest):
    ana, bo = guest(), guest()
    old_id = finished([ana, bo], visibility="PRIVATE")["id"]
    new = ana.do("rematch", tableId=old_id)
    for _ in range(2):
        assert bo.do("declineRematch", tableId=old_id)["id"] == old_id
    assert standings(old_id, ana, bo) == ["SEATED", "OUTSIDE"]
    assert ana.events(new["id"])[-1]["__typename"] == "RematchDeclinedEvent"
    assert ana.do("addBot", tableId=new["id"])["status"] == "PLAYING"


def test_a_withdrawn_offer_can_be_made_again(guest):
    ana, bo = guest(), guest()
    old_id = finished([ana, bo])["id"]
    withdrawn = {ana.do("leaveTable", tableId=ana.do("rematch", tableId=old_id)["id"])["id"]}
    withdrawn.add(bo.do("cancelTable", tableId=bo.do("rematch", tableId=old_id)["id"])["id"])
    new, again = (player.do("rematch", tableId=old_id) for player in (bo, ana))
    assert (len(withdrawn | {new["id"]}), again["status"]) == (3, "PLAYING")
    assert ana.table(old_id)["rematchTableId"] == new["id"] == again["id"]


def test_a_rematch_is_offered_five_times_at_most(guest):
    ana, bo = guest(), guest()
    old_id = finished([ana, bo])["id"]
    for _ in range(5):
        last = ana.do("cancelTable", tableId=ana.do("rematch", tableId=old_id)["id"])
    assert ana.refusal("rematch", tableId=old_id)["code"] == "LIMIT_REACHED"
    mine = ana.query("{ myTables(first: 1) { tables { id } } }")["tables"]
    assert mine == [{"id": last["id"]}]


def test_each_viewer_is_told_their_part_in_the_rematch(guest, spectator):
    viewers = ana, bo, _ = guest(), guest(), spectator
    old_id = finished([ana, bo])["id"]
    assert standings(old_id, *viewers) == [None] * 3
    offer = ana.do("rematch", tableId=old_id)
    assert standings(old_id, *viewers) == ["SEATED", "INVITED", "OUTSIDE"]
    ana.do("cancelTable", tableId=offer["id"])
    assert standings(old_id, *viewers) == [None] * 3


def test_declining_late_gives_up_no_seat(guest):
    ana, bo = guest(), guest()
    old_id = finished([ana, bo], rated=True)["id"]
    _, new = (player.do("rematch", tableId=old_id) for player in (ana, bo))
    bo.do("declineRematch", tableId=old_id)
    assert bo.table(new["id"])["version"] == new["version"]
    assert bo.refusal("declineRematch", tableId=new["id"])["code"] == "WRONG_STATUS"
    assert guest().refusal("declineRematch", tableId=old_id)["code"] == "NOT_ALLOWED"


def test_deleting_ones_data_declines(guest):
    ana, bo = guest(), guest()
    new = ana.do("rematch", tableId=finished([ana, bo])["id"])
    bo.query("mutation { deleteMyData { done } }")
    assert guest().do("joinTable", tableId=new["id"])["status"] == "PLAYING"

import pytest

from tests.support.invitations import (
    MINE,
    awaited,
    block,
    done,
    finished,
    follow_mine,
    invite,
    my_tables,
    next_of,
)
from tests.support.redis_server import wait_until
from tests.support.rest import Rest


@pytest.fixture
def ana(guest):
    return guest("Ana")


@pytest.fixture
def bo(guest, other_node):
    return guest("Bo").on(other_node)


def test_an_invited_player_finds_a_private_table_and_takes_the_kept_seat(ana, bo, guest):
    with follow_mine(bo) as updates:
        table_id = invite(ana, bo, visibility="PRIVATE")
        assert next_of(updates, table_id)["isInvited"]
        assert my_tables(bo) == my_tables(bo, invited=True) == [table_id]
        assert my_tables(bo, invited=False) == my_tables(ana, invited=True) == []
        assert awaited(ana, table_id) == [None, "Bo"]
        code = ana.table(table_id)["inviteCode"]
        assert guest().refusal("joinTable", inviteCode=code)["code"] == "TABLE_FULL"
        assert bo.do("joinTable", tableId=table_id)["status"] == "PLAYING"
        table = next_of(updates, table_id)
    assert (table["isInvited"], table["mySeat"], awaited(ana, table_id)) == (False, 1, [None, None])


def test_an_invited_player_and_a_spectator_do_not_share_an_update(ana, guest, spectator):
    bo, table_id = guest(), ana.create(seats=3)["id"]
    with bo.follow(table_id, table=MINE) as to_bo, spectator.follow(table_id, table=MINE) as to_all:
        to_bo.next(), to_all.next()
        ana.do("invitePlayers", tableId=table_id, playerIds=[bo.id])
        assert [each.next()["table"]["isInvited"] for each in (to_bo, to_all)] == [True, False]


@pytest.mark.parametrize("visibility", ["PRIVATE", "UNLISTED"])
@pytest.mark.parametrize("ending", ["cancelTable", "startTable", "removePlayer", "decline"])
def test_the_end_of_an_invitation_is_pushed(ana, bo, ending, visibility):
    table_id = invite(ana, bo, visibility=visibility)
    with follow_mine(bo) as updates:
        assert next_of(updates, table_id)["isInvited"]
        if ending == "decline":
            done(bo, "declineInvitation", tableId=table_id)
        else:
            ana.do(ending, tableId=table_id, **({"playerId": bo.id} if "Player" in ending else {}))
        assert not next_of(updates, table_id)["isInvited"]
    assert my_tables(bo) == []


def test_declining_over_rest_frees_the_seat_and_retries_change_nothing(ana, bo, guest):
    path = f"/tables/{ana.create(visibility='PRIVATE')['id']}"
    for _ in range(2):
        table = Rest(ana).post(
            f"{path}/invitations", {"playerIds": [bo.id] * 2}, headers={"Idempotency-Key": "one"}
        )
        Rest(bo).post(f"{path}/decline-invitation")
    assert table["seats"][1]["reserved"] is False
    assert [e["invitation"] for e in Rest(ana).get(f"{path}/events")["events"][2:]] == [
        "SENT",
        "DECLINED",
    ]
    assert Rest(bo).get("/me/tables", invited=True)["tables"] == []
    assert Rest(guest()).problem("POST", f"{path}/decline-invitation")["status"] == 404


def test_a_refused_invitation_keeps_no_seat(ana, bo, guest):
    table_id = ana.create(seats=3)["id"]
    for inviter, player_ids, code in [
        (ana, [], "INVALID_INPUT"),
        (ana, [bo.id, "nobody"], "NOT_FOUND"),
        (ana, [bo.id, guest().id, guest().id], "TABLE_FULL"),
        (bo, [bo.id], "NOT_ALLOWED"),
    ]:
        assert (
            inviter.refusal("invitePlayers", tableId=table_id, playerIds=player_ids)["code"] == code
        )
    assert (awaited(ana, table_id), my_tables(bo)) == ([None] * 3, [])


@pytest.mark.parametrize(("ending", "standing"), [("cancelTable", None), ("startTable", "OUTSIDE")])
def test_the_end_of_a_rematch_is_pushed_to_those_invited(ana, bo, ending, standing):
    old = finished(ana, bo, visibility="PRIVATE")
    with follow_mine(bo) as early, bo.follow(old, table=MINE) as at_table:
        # The answer to this shows that the first subscription has begun.
        next_of(early, bo.create()["id"])
        new = ana.do("rematch", tableId=old)["id"]
        assert awaited(ana, new) == ["Bo", None]
        assert new not in my_tables(bo)
        with follow_mine(bo) as late:
            streams = (early, at_table, late)
            for updates in streams:
                updates.until(lambda update: update["table"]["myRematch"] == "INVITED")
            ana.do(ending, tableId=new)
            for updates in streams:
                while (last := next_of(updates, old)["myRematch"]) == "INVITED":
                    pass
                assert last == standing


def test_a_removed_player_stays_out_until_invited(ana, bo, guest):
    table = ana.create(seats=3, visibility="PUBLIC", turnSeconds=811, fillAfterSeconds=None)
    table_id, code = table["id"], table["inviteCode"]
    bo.do("joinTable", tableId=table_id)
    assert bo.refusal("removePlayer", tableId=table_id, playerId=ana.id)["code"] == "NOT_ALLOWED"
    assert ana.refusal("removePlayer", tableId=table_id, playerId=ana.id)["code"] == "INVALID_INPUT"
    with follow_mine(bo) as updates:
        assert next_of(updates, table_id)["mySeat"] == 1
        for _ in range(2):
            Rest(ana).call("DELETE", f"/tables/{table_id}/players/{bo.id}")
        assert next_of(updates, table_id)["mySeat"] is None
    assert [event["text"] for event in updates.events] == ["The host removed the player in seat 2."]
    assert bo.refusal("joinTable", inviteCode=code)["code"] == "NOT_ALLOWED"
    guest().do("joinTable", tableId=table_id)
    assert bo.do("quickMatch", game="KUMBHA", seats=3, turnSeconds=811)["id"] != table_id
    ana.do("invitePlayers", tableId=table_id, playerIds=[bo.id])
    assert bo.do("joinTable", tableId=table_id)["status"] == "PLAYING"
    assert ana.refusal("removePlayer", tableId=table_id, playerId=bo.id)["code"] == "WRONG_STATUS"


def test_recent_opponents_are_listed_once_and_latest_first(ana, bo, guest):
    cy, rest = guest("Cy"), Rest(ana)
    ana.do("cancelTable", tableId=invite(ana, guest("Never came")))
    for other in (bo, cy, bo):
        ended_at = ana.table(finished(ana, other), "endedAt")["endedAt"]
        wait_until(
            lambda at=ended_at: (
                [e["lastPlayedAt"] for e in rest.get("/me/opponents")["opponents"]][:1] == [at]
            ),
            "the game to be noted",
        )
    first = rest.get("/me/opponents", first=1)
    last = rest.get("/me/opponents", first=1, after=first["nextCursor"])
    assert [e["player"]["name"] for e in first["opponents"] + last["opponents"]] == ["Bo", "Cy"]
    assert last["nextCursor"] is None

    block(ana, cy)
    names = "{ recentOpponents { opponents { player { name } } } }"
    assert ana.query(names)["opponents"] == [{"player": {"name": "Bo"}}]
    assert cy.query(names)["opponents"] == [{"player": {"name": "Ana"}}]

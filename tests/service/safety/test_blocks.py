import pytest

from service.model.errors import ServiceError
from service.store.safety import blocks
from tests.support.client import seat_all
from tests.support.in_process import open_table, signed_in
from tests.support.invitations import (
    awaited,
    block,
    done,
    finished,
    follow_mine,
    invite,
    my_tables,
    next_of,
)
from tests.support.rest import Rest

SAID = "__typename version seat text ... on PlayerChangedEvent { isPlaceholder }"


@pytest.fixture
def ana(guest):
    return guest("Ana")


@pytest.fixture
def bo(guest, other_node):
    return guest("Bo").on(other_node)


def test_blocks_are_listed_in_pages_and_lifted(ana, guest):
    rest, others = Rest(ana), [guest(name) for name in "ABC"]
    for other in others * 2:
        rest.call("PUT", f"/me/blocks/{other.id}")
    first = rest.get("/me/blocks", first=2)
    last = rest.get("/me/blocks", first=2, after=first["nextCursor"])
    assert [each["player"]["name"] for each in first["blocked"] + last["blocked"]] == list("CBA")
    assert last["nextCursor"] is None
    rest.call("DELETE", f"/me/blocks/{others[0].id}")
    for _ in range(2):
        done(ana, "unblockPlayer", playerId=others[1].id)
    listed = ana.query("{ blockedPlayers { blocked { player { name } } } }")
    assert listed["blocked"] == [{"player": {"name": "C"}}]
    for player_id, code in [
        (ana.id, "INVALID_INPUT"),
        ("{x}", "NOT_FOUND"),
        ("p_" + "a" * 24, "NOT_FOUND"),
    ]:
        assert ana.refusal("blockPlayer", playerId=player_id)["code"] == code


async def test_the_list_of_blocks_has_a_limit(ana, bo, guest, service, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_BLOCKS", 1)
    for _ in range(2):
        await service.blocks.add(ana.id, bo.id)
    with pytest.raises(ServiceError, match="too_many_blocks"):
        await service.blocks.add(ana.id, guest().id)


@pytest.mark.parametrize("blocker_first", [True, False])
def test_quick_match_keeps_the_two_apart(child, blocker_first):
    first, second, third = child(), child(), child()
    block(*((first, second) if blocker_first else (second, first)))
    wish = {"game": "KUMBHA", "seats": 3, "turnSeconds": 700 + blocker_first}
    ids = [player.do("quickMatch", **wish)["id"] for player in (first, second, third)]
    assert ids[0] == ids[2] != ids[1]


@pytest.mark.parametrize("blocker_first", [True, False])
def test_a_search_cannot_be_joined_across_a_block_but_an_opened_table_can(child, blocker_first):
    seeker, other = child(), child()
    block(*((seeker, other) if blocker_first else (other, seeker)))
    search = seeker.do("quickMatch", game="KUMBHA", seats=3, turnSeconds=710 + blocker_first)
    for way in ({"tableId": search["id"]}, {"inviteCode": search["inviteCode"]}):
        assert other.refusal("joinTable", **way)["code"] == "TABLE_FULL"
    assert child().do("joinTable", tableId=search["id"])["mySeat"] is not None
    assert other.do("joinTable", tableId=seeker.create(seats=3)["id"])["mySeat"] == 1


async def test_a_match_is_checked_again_as_the_seat_is_taken(service):
    host, seeker = await signed_in(service), await (await signed_in(service)).account()
    table = await open_table(host)
    await service.actions.safety.contacts.block(host, seeker.id)
    with pytest.raises(ServiceError, match="TABLE_FULL"):
        await service.actions.seating.joining.take_seat(seeker, table.id, is_match=True)


async def test_a_match_avoids_a_table_that_keeps_a_seat_for_the_other(service):
    host, invited, seeker = [await signed_in(service) for _ in range(3)]
    table = await open_table(host, seats=3)
    await service.actions.seating.inviting.invite_players(
        host, table.id, [(await invited.account()).id]
    )
    await service.actions.safety.contacts.block(invited, (await seeker.account()).id)
    with pytest.raises(ServiceError, match="TABLE_FULL"):
        await service.actions.seating.joining.take_seat(
            await seeker.account(), table.id, is_match=True
        )


def test_emotes_are_hidden_both_ways_and_from_nobody_else(ana, bo, guest, spectator):
    cy = guest("Cy")
    table_id = seat_all([ana, bo, cy])
    start = ana.table(table_id)["version"]
    block(ana, bo)
    with (
        ana.follow(table_id, start, event=SAID) as to_ana,
        cy.follow(table_id, start, event=SAID) as to_cy,
    ):
        to_ana.next(), to_cy.next()
        for player in (bo, ana, cy):
            player.do("sendEmote", tableId=table_id, emote="WOW")
        for updates in (to_ana, to_cy):
            updates.until(lambda update: update["table"]["version"] == start + 3)

    def texts(events):
        return [event["text"] for event in events[-3:]]

    assert to_ana.events == ana.events(table_id, SAID)[start:]
    assert to_ana.events[0] == {
        "__typename": "PlayerChangedEvent",
        "version": start + 1,
        "seat": None,
        "text": "",
        "isPlaceholder": True,
    }
    assert texts(to_ana.events) == ["", "Ana: Wow!", "Cy: Wow!"]
    assert texts(Rest(bo).get(f"/tables/{table_id}/events")["events"]) == [
        "Bo: Wow!",
        "",
        "Cy: Wow!",
    ]
    assert (
        texts(to_cy.events)
        == texts(spectator.events(table_id))
        == ["Bo: Wow!", "Ana: Wow!", "Cy: Wow!"]
    )


def test_an_invitation_from_a_blocked_player_looks_sent_and_never_arrives(ana, bo, guest):
    block(ana, bo)
    with follow_mine(ana) as updates:
        table_id = invite(bo, ana)
        welcome = invite(guest(), ana)
        next_of(updates, welcome)
    assert [update["table"]["id"] for update in updates.received] == [welcome] == my_tables(ana)
    assert ana.table(table_id, "isInvited") == {"isInvited": False}
    assert awaited(bo, table_id) == [None, "Ana"]
    usual = invite(bo, guest("Ana"))
    assert bo.events(table_id) == bo.events(usual)
    refusal = ana.refusal("invitePlayers", tableId=ana.create()["id"], playerIds=[bo.id])
    assert refusal["code"] == "NOT_ALLOWED"


def test_a_block_frees_the_seats_that_the_two_keep_for_each_other(ana, bo):
    theirs, hers = invite(bo, ana), invite(ana, bo)
    old = finished(ana, bo)
    rematch = bo.do("rematch", tableId=old)["id"]
    block(ana, bo)
    assert [awaited(bo, each) for each in (theirs, hers, rematch)] == [[None, None]] * 3
    assert my_tables(ana, invited=True) == my_tables(bo, invited=True) == []


def test_a_rematch_from_a_blocked_player_is_not_shown(ana, bo):
    old = finished(ana, bo)
    block(ana, bo)
    assert ana.refusal("rematch", tableId=old)["code"] == "NOT_ALLOWED"
    new = bo.do("rematch", tableId=old)["id"]
    assert awaited(bo, new) == [None, "Ana"]
    assert set(ana.table(old, "myRematch rematchTableId").values()) == {None}
    assert (ana.events(old)[-1]["text"], bo.events(old)[-1]["text"]) == (
        "",
        "Bo asked for a rematch.",
    )
    done(ana, "unblockPlayer", playerId=bo.id)
    assert ana.do("rematch", tableId=old)["status"] == "PLAYING"

"""Inviting, removing, blocking and reporting, and calling a game off."""

from playwright.sync_api import expect

from tests.support.browsers import button, confirm, expect_moves, serious_findings, table_id_of
from tests.support.client import seat_all
from tests.support.invitations import awaited, finished

BLOCKED = "{ blockedPlayers { blocked { player { name } } } }"


def test_a_recent_opponent_is_invited_declines_and_then_accepts(visit, guest):
    ana, bruno = guest("Ana"), guest("Bruno")
    finished(ana, bruno)
    host, friend = visit("games", ana), visit("", bruno, phone=True)
    button(host, "Invite Bruno").click()
    button(host.get_by_role("dialog"), "Kumbha").click()
    table_id = table_id_of(host)
    assert awaited(ana, table_id) == [None, "Bruno"]

    invitation = friend.locator(".mine li", has_text="Ana invites you to Kumbha")
    expect(invitation).to_be_visible()
    assert serious_findings(friend) == []
    button(invitation, "No, thanks").click()
    expect(invitation).to_have_count(0)
    expect(host.locator(".waiting").get_by_role("status")).to_contain_text("will not come")
    button(host, "Invite Bruno").click()
    button(invitation, "Join").click()
    expect_moves(host, 0)
    assert table_id_of(friend) == table_id


def test_the_host_removes_a_player_and_withdraws_an_invitation(visit, guest):
    ana, bruno, carmen = guest("Ana"), guest("Bruno"), guest("Carmen")
    table = ana.create(seats=4)
    bruno.do("joinTable", inviteCode=table["inviteCode"])
    ana.do("invitePlayers", tableId=table["id"], playerIds=[carmen.id])
    page = visit(f"table/{table['id']}", ana, phone=True)
    button(page, "Remove Carmen").click()
    expect(button(page, "Remove Carmen")).to_have_count(0)
    button(page, "Remove Bruno").click()
    button(page.get_by_role("dialog"), "Remove Bruno").click()
    expect(page.locator(".chairs .empty")).to_have_count(3)
    assert bruno.table(table["id"])["mySeat"] is None


def test_a_player_is_blocked_reported_and_unblocked_and_the_game_called_off(visit, guest, node):
    ana, bruno = guest("Ana"), guest("Bruno")
    table_id = seat_all([ana, bruno])
    page = visit(f"table/{table_id}", ana, phone=True)
    button(page, "More").click()
    button(page, "Block or report Bruno").click()
    button(page, "Block").click()
    expect(button(page, "Unblock")).to_be_visible()
    assert ana.query(BLOCKED)["blocked"] == [{"player": {"name": "Bruno"}}]
    assert serious_findings(page) == []
    page.get_by_label("Reason for a report").select_option("Stalling")
    button(page, "Send the report").click()
    expect(page.get_by_text("The report is sent")).to_be_visible()
    assert "stalling" in ana.query("{ exportMyData { json } }")["json"].lower()

    button(page, "More").click()
    confirm(page, "Call the game off")
    ana.wait_for(table_id, lambda table: table["status"] == "ABANDONED")

    page.goto(f"{node.url}/#/")
    page.locator("#account").click()
    button(page, "Blocked players").click()
    button(page, "Unblock").click()
    expect(page.get_by_text("You have blocked nobody.")).to_be_visible()
    assert ana.query(BLOCKED)["blocked"] == []


def test_a_program_is_marked_wherever_it_is_named(visit, guest, node):
    ana, dice = guest("Ana"), guest("Dice")
    dice.query("mutation { declareProgram { error { code } } }")
    finished(dice, ana)
    table = dice.create()
    page = visit(f"join/{table['inviteCode']}", ana)
    expect(page.get_by_role("heading", name="Dice (program) invites you")).to_be_visible()
    dice.do("invitePlayers", tableId=table["id"], playerIds=[ana.id])
    page.goto(f"{node.url}/#/games")
    expect(page.locator(".mine strong")).to_have_text("Dice (program) invites you to Kumbha")
    expect(page.locator(".history .note").first).to_have_text("With Dice (program) (withdrew)")
    expect(page.locator(".opponents strong")).to_have_text("Dice program")
    button(page, "Join").click()
    expect(page.locator(".nameplate").get_by_title("program", exact=True)).to_be_visible()
    expect(page.locator(".nameplate .name", has_text="Dice")).to_have_text("Dice")

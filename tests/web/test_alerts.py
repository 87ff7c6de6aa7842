"""What matters reaches the player on whichever page they are."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import button, serious_findings
from tests.support.client import seat_all
from tests.support.fit import misfits
from tests.support.invitations import finished, invite


def test_a_rematch_that_starts_and_an_invitation_reach_an_ending(visit, guest):
    ana, bruno, carmen = guest("Ana"), guest("Bruno"), guest("Carmen")
    table_id = finished(ana, bruno, rated=True, turnSeconds=600)
    page = visit(f"table/{table_id}", ana, phone=True)
    alert = page.locator(".banner")
    button(page, "Play again").click()
    page.locator(".waiting").wait_for()
    page.go_back()
    page.locator(".ending").wait_for()

    invite(carmen, ana)
    expect(alert).to_contain_text("Carmen invites you to Kumbha")
    rematch_id = bruno.do("rematch", tableId=table_id)["id"]
    expect(alert).to_contain_text("Your game of Kumbha has started. (1 more)")
    assert misfits(page, ".banner", ".bar") == []
    assert serious_findings(page) == []
    button(page, "More").click()
    page.get_by_role("dialog").get_by_role("link", name="Go there").click()
    page.wait_for_url(f"**/table/{rematch_id}")
    expect(alert).to_contain_text("Carmen invites you")
    button(alert, "Dismiss").click()
    expect(alert).to_have_count(0)


def test_missed_rated_moves_are_counted_at_home_up_to_the_forfeit(visit, guest, run_out_clock):
    ana, bruno = guest("Ana"), guest("Bruno")
    table_id = seat_all([ana, bruno], rated=True, turnSeconds=600, fillWith="RANDOM", botDelayMs=0)
    page = visit("", ana)
    alert, row = page.locator(".banner"), page.locator(".mine li")

    def next_decision():
        return bruno.wait_for(table_id, lambda now: now["turnDeadline"] or now["result"])

    while next_decision()["isMyTurn"]:
        bruno.move(bruno.table(table_id))
    expect(alert).to_contain_text("your clock is running")
    run_out_clock(ana, table_id)
    expect(alert).to_contain_text("Moves missed at Kumbha: 1. At 4 you forfeit.")
    expect(row).to_contain_text("Moves missed: 1. At 4")

    while not (table := next_decision())["result"]:
        bruno.move(table) if table["isMyTurn"] else run_out_clock(ana, table_id)
    expect(alert).to_contain_text("forfeited your game of Kumbha")
    expect(row).to_contain_text("Rating -")


@pytest.mark.parametrize("visibility", ["PRIVATE", "UNLISTED"])
def test_a_removed_player_is_told_and_one_who_leaves_is_not(visit, guest, visibility):
    ana, bruno = guest("Ana"), guest("Bruno")
    left, kept = (ana.create(seats=3, visibility=visibility) for _ in range(2))
    for table in (left, kept):
        bruno.do("joinTable", inviteCode=table["inviteCode"])
    page = visit(f"table/{left['id']}", bruno)
    button(page, "Leave the table").click()
    expect(page.locator(".mine li")).to_have_count(1)
    page.locator(".mine").get_by_role("link", name="Open").click()
    page.locator(".waiting").wait_for()

    ana.do("removePlayer", tableId=kept["id"], playerId=bruno.id)
    expect(page.locator(".hero")).to_be_visible()
    expect(page.locator(".banner")).to_contain_text("The host removed you from the Kumbha table")
    expect(page.locator(".banner small")).to_have_count(0)


def test_a_rename_and_a_deletion_on_another_device_are_told(visit, guest):
    ana = guest("Ana")
    page = visit("", ana)
    expect(page.locator("#account")).to_have_text("Ana")
    ana.mutate("rename", "player { id }", name="Anita")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#account")).to_have_text("Anita")
    expect(page.locator(".banner")).to_contain_text("You now play as Anita")

    ana.query("mutation { deleteMyData { done } }")
    expect(page.locator(".banner")).to_contain_text("You are no longer signed in here")
    expect(page.locator("#account")).to_have_text("Profile")

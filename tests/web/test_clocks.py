"""Time banks and pauses."""

from playwright.sync_api import expect

from tests.support.browsers import KUMBHA, box, button, serious_findings, table_id_of
from tests.support.fit import misfits_on_phones


def test_a_bank_is_chosen_and_shown_and_stands_still_in_a_pause(visit, guest):
    ana, bruno = guest("Ana"), guest("Bruno")
    page = visit("", ana, phone=True)
    button(box(page, KUMBHA), "Friends and options").click()
    page.get_by_role("combobox", name="Clock").select_option(label="10 minutes each, +5 s a move")
    page.get_by_label("Who sits where").select_option("CHOICE")
    button(page, "Open the table").click()
    table_id = table_id_of(page)
    expect(page.locator(".waiting")).to_contain_text("10 minutes each, +5 s a move")
    button(page, "Sit here, in seat 2").click()
    expect(page.locator(".chairs li").nth(1)).to_contain_text("Ana")
    bruno.do("joinTable", tableId=table_id)

    banks, callout = page.locator(".banks"), page.locator(".callout")
    expect(banks.locator("bdi")).to_have_text(["Bruno", "You"])
    expect(banks.locator(":scope > :not(.running)")).to_contain_text("10:00")
    expect(banks.locator(".running")).to_contain_text("9:")

    bruno.do("pauseGame", tableId=table_id)
    expect(callout).to_contain_text("Pause asked for by Bruno")
    assert misfits_on_phones(page, ".banks", ".callout .button") == []
    assert serious_findings(page) == []
    button(callout, "Play on").click()
    expect(callout).to_have_count(0)

    button(page, "More").click()
    button(page, "Ask for a pause").click()
    expect(callout).to_contain_text("until everyone agrees")
    bruno.do("pauseGame", tableId=table_id)
    expect(page.locator(".turn p")).to_have_text("Paused")
    expect(banks.locator(".running")).to_have_count(0)
    button(callout, "Resume").click()
    expect(banks.locator(".running")).to_have_count(1)

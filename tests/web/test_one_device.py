"""Several people who pass one phone round."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browsers import (
    CALABAZA,
    KUMBHA,
    box,
    button,
    confirm,
    serious_findings,
    table_id_of,
    take_turn,
)
from tests.support.client import Client
from tests.support.fit import PHONE_SIZES, PORTRAIT, misfits_on_phones, resize

NAMES = ["Ana", "Bruno", "Carmen"]


def start(page, game, names, bots=0):
    button(box(page, game), "Share this device").click()
    form = page.get_by_role("dialog")
    form.get_by_role("group", name="Players").get_by_label(str(len(names) + bots)).check()
    if bots:
        form.get_by_role("group", name="Of them, bots").get_by_label(str(bots)).check()
    for field, name in zip(form.get_by_role("textbox").all(), names, strict=True):
        field.fill(name)
    button(form, "Start").click()


def stored_guests(page):
    return json.loads(page.evaluate("localStorage.getItem('sobremesa.companions')") or "[]")


@pytest.fixture
def family(visit, node, http):
    """Starts a game on one phone, and gives the page, the table and a client for each person."""

    def sit_down(game, names, bots=0):
        page = visit(phone=True, viewport=PORTRAIT)
        start(page, game, names, bots)
        table_id = table_id_of(page)
        own = page.evaluate("localStorage.getItem('sobremesa.token')")
        tokens = [own, *(guest["token"] for guest in stored_guests(page))]
        return page, table_id, [Client(node, http, token) for token in tokens]

    return sit_down


def expect_curtain(page, name):
    """The page holds the curtain's own words, and nothing else."""
    words = f"Pass the phone to {name}Everyone else, look away.I am {name}All games"
    expect(page.locator("main")).to_contain_text(words)
    expect(page.locator("main > :not(.curtain), dialog, .notice")).to_have_count(0)


def test_each_person_is_sent_and_shown_only_their_own_secrets(family):
    page, table_id, people = family(KUMBHA, NAMES)
    page.reload()
    for turn in range(4):
        seat = people[0].table(table_id)["toAct"]
        expect_curtain(page, NAMES[seat])
        expect(page).to_have_title(f"Pass the phone to {NAMES[seat]} · Sobremesa")
        button(page, f"I am {NAMES[seat]}").click()
        expect(page).to_have_title("Your turn · Kumbha · Sobremesa")

        own, *others = (
            {event["text"] for event in person.events(table_id)}
            for person in (people[seat], *people[:seat], *people[seat + 1 :])
        )
        secrets = set.union(*others) - own
        assert secrets
        assert [text for text in secrets if text in page.content()] == []
        expect(page.locator(".away")).to_have_count(0)

        assert take_turn(page)
        expect(page.locator(".pass")).to_be_visible()
        if turn == 0:
            for size in reversed(PHONE_SIZES):
                resize(page, size)
                expect(page.locator(".pass")).to_be_in_viewport(ratio=1)
            assert serious_findings(page) == []
        if turn == 2:
            page.reload()
        else:
            page.locator(".pass").click()
    assert serious_findings(page) == []


def test_nothing_that_one_person_opened_is_left_for_the_next(family):
    page, table_id, people = family(KUMBHA, NAMES[:2])
    page.get_by_role("button", name="I am").click()
    button(page, "Hint").click()
    button(page, "Play it").click()
    expect(page.locator(".pass")).to_be_visible()
    page.locator(".goal").click()
    expect(page.locator(".explanation")).to_be_visible()
    page.locator(".pass").click()

    name = NAMES[people[0].table(table_id)["toAct"]]
    expect_curtain(page, name)
    button(page, f"I am {name}").click()
    expect(page.locator(".piece:enabled").first).to_be_visible()
    left = ".hints, .hinted, .explanation, .pointing, .sheet.open, .piece[aria-pressed=true]"
    expect(page.locator(left)).to_have_count(0)


def holder_must_decide(page):
    page.locator(".pass, .cloth [data-next]").first.wait_for()
    return not page.locator(".pass").count()


def test_the_phone_goes_round_a_table_with_a_bot(family):
    page, table_id, people = family(CALABAZA, NAMES[:2], bots=1)
    for _ in range(3):
        page.get_by_role("button", name="I am").click()
        page.locator(".cloth [data-next]").first.wait_for()
        while holder_must_decide(page):
            assert take_turn(page)
        name = NAMES[people[0].table(table_id)["toAct"]]
        # The holder's secrets are on show, so nothing yet says to pass the phone.
        expect(page.locator("main")).not_to_contain_text("Pass the phone")
        expect(page.get_by_role("log")).to_have_count(0)
        assert misfits_on_phones(page, ".pass") == []
        button(page, "Done: hide my game").click()
        expect_curtain(page, name)


def test_a_guest_resigns_and_the_rematch_seats_everyone(family):
    page, table_id, people = family(KUMBHA, NAMES[:2])
    if people[0].table(table_id)["isMyTurn"]:
        people[0].move(people[0].table(table_id))
    button(page, "I am Bruno").click()
    button(page, "More").click()
    expect(button(page, "Leave the table")).to_have_count(0)
    confirm(page, "Resign")
    expect(page.get_by_role("heading", name="Ana wins")).to_be_visible()
    button(page, "Play again").click()
    page.get_by_role("button", name="I am").wait_for()
    assert people[0].table(table_id)["result"]["winners"] == [0]
    assert table_id_of(page) != table_id
    assert [seat["name"] for seat in people[0].table(table_id_of(page))["seats"]] == NAMES[1::-1]


def test_guests_are_reused_replaced_if_they_lapse_and_erased_with_the_player(family, spectator):
    page, _, people = family(KUMBHA, NAMES)
    bruno, carmen = stored_guests(page)
    people[2].query("mutation { signOut { done } }")
    page.get_by_role("link", name="All games").click()
    expect(page.locator(".mine li")).to_contain_text("On this device")

    start(page, KUMBHA, ["Ana", "ana "])
    expect(page.locator(".notices")).to_contain_text("Two players are called ana")
    page.keyboard.press("Escape")
    start(page, KUMBHA, ["Bruno", "Carmen"])
    expect(page.locator(".notices")).to_contain_text("One of the players must be you, Ana.")
    page.keyboard.press("Escape")
    start(page, KUMBHA, [" bruno", "ana", "Carmen"])
    seats = people[0].table(table_id_of(page))["seats"]
    assert [seat["name"] for seat in seats] == ["Ana", "Carmen", "Bruno"]
    assert seats[1]["player"]["id"] != carmen["id"]
    assert seats[2]["player"]["id"] == bruno["id"]

    page.locator("#account").click()
    confirm(page, "Delete my data")
    expect(page.locator(".notices")).to_have_text("Your data has been deleted.")
    record = "query($id: ID!) { playerRecord(playerId: $id) { player { name } } }"
    assert spectator.query(record, id=bruno["id"]) is None
    assert stored_guests(page) == []

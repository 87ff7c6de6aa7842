"""Finding, arranging and taking back a seat, watching without one, and keeping a profile."""

from playwright.sync_api import expect

from tests.support.browsers import (
    CALABAZA,
    KUMBHA,
    box,
    button,
    confirm,
    expect_moves,
    log_of,
    serious_findings,
    table_id_of,
    take_turn,
)
from tests.support.client import seat_all

MARKUP = "<img src=x onerror=alert(1)><b>&amp;"


def test_two_browsers_meet_by_invite_and_a_name_stays_text(visit, spectator):
    host = visit()
    button(box(host, KUMBHA), "Friends and options").click()
    host.get_by_label("Rated").check()
    assert serious_findings(host) == []
    button(host, "Open the table").click()
    expect(host.get_by_text("What is your name?")).to_be_visible()
    expect(host.get_by_label("Invite link")).to_have_count(0)
    host.get_by_label("Your name").fill("Olga")
    button(host, "Save").click()
    link = host.get_by_label("Invite link").input_value()
    assert serious_findings(host) == []

    friend = visit(link.partition("#/")[2], phone=True)
    expect(friend.get_by_role("heading", name="Olga invites you")).to_be_visible()
    friend.get_by_label("Your name").fill(MARKUP)
    assert serious_findings(friend) == []
    button(friend, "Take a seat").click()
    table_id = table_id_of(friend)
    for count in range(2):
        expect_moves(host, count)
        assert take_turn([host, friend][spectator.table(table_id)["toAct"]])
    expect(button(host, "Hint")).to_have_count(0)

    button(friend, "More").click()
    button(friend, "Say").click()
    button(friend, "Good game!").click()
    expect(log_of(host).last).to_have_text(f"{MARKUP}: Good game!")
    expect(host.locator(".name").last).to_have_text(MARKUP)

    button(host, "More").click()
    confirm(host, "Resign")
    expect(friend.get_by_role("heading", name="You win!")).to_be_visible()
    expect(friend.locator(".standings .me")).to_contain_text("(+")
    expect(host.locator(".verdict")).to_contain_text(MARKUP)
    expect(host.locator("main img:not(.logo), main b")).to_have_count(0)

    button(friend, "Play again").click()
    button(host, "Join the rematch").click()
    for page in (friend, host):
        expect(page.locator(".table:not(.over)")).to_have_attribute("data-moves", "0")
    assert table_id_of(friend) != table_id

    host.get_by_role("link", name="Sobremesa").click()
    expect(host.locator(".mine")).to_contain_text(MARKUP)
    expect(host.locator(".mine li")).to_have_count(2)
    expect(host.locator("main img:not(.logo), main b")).to_have_count(0)


def test_a_host_arranges_the_seats(visit, guest):
    ana = guest()
    first, second = (ana.create(seats=4)["id"] for _ in range(2))
    page = visit(f"table/{first}", ana)
    page.get_by_label("Bot level").select_option("Easy")
    button(page, "Add a bot").click()
    page.get_by_role("button", name="Remove Easy bot").click()
    expect(page.locator(".chairs .empty")).to_have_count(3)
    button(page, "Cancel the table").click()
    button(page.get_by_role("dialog"), "Cancel the table").click()
    page.locator(".mine").get_by_role("link", name="Open").click()
    assert table_id_of(page) == second
    assert ana.table(first)["abandonReason"] == "CANCELLED"

    button(page, "Start now with bots").click()
    expect(page.locator(".players").get_by_title("Bot", exact=True)).to_have_count(3)
    button(page, "More").click()
    confirm(page, "Leave the table")
    expect(box(page, KUMBHA)).to_be_visible()
    assert ana.table(second)["result"]["reason"] == "RESIGNATION"


def test_the_lobby_a_code_and_a_quick_match_each_lead_to_a_seat(visit, guest):
    page = visit()
    public = guest("Lobby host").create(visibility="PUBLIC")
    button(page.locator(".lobby li", has_text="Lobby host"), "Join").click()
    assert table_id_of(page) == public["id"]

    host = guest()
    private, cancelled = host.create(visibility="PRIVATE"), host.create()
    host.do("cancelTable", tableId=cancelled["id"])
    page.goto(page.url.replace(public["id"], private["id"]))
    expect(page.get_by_role("heading", name="There is no table here")).to_be_visible()
    for code, heading in (
        ("nope?", "leads nowhere"),
        (cancelled["inviteCode"], "This table is closed"),
        (f"https://example.com/#/join/{private['inviteCode']}", "Ana invites"),
        (f"https://example.com/#/join/{private['inviteCode']}/", "Ana invites"),
        (private["inviteCode"].lower(), "Ana invites"),
    ):
        page.get_by_role("link", name="Sobremesa").click()
        page.get_by_label("Invite code").fill(code)
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
    button(page, "Take a seat").click()
    expect_moves(page, 0)

    page.get_by_role("link", name="Sobremesa").click()
    button(box(page, CALABAZA), "Quick match").click()
    button(page, "Find a table").click()
    expect(page.locator(".mat")).to_have_count(2)
    expect(page.locator(".place-0")).to_contain_text("you")


def test_a_spectator_follows_without_secrets_or_an_account(visit, guest):
    players = [guest("Ana"), guest("Bruno")]
    table_id = seat_all(players)
    page = visit(f"table/{table_id}")
    expect(page.locator(".players").get_by_text("away")).to_have_count(2)
    mover = players[players[0].table(table_id)["toAct"]]
    mover.move(mover.table(table_id))
    expect_moves(page, 1)
    expect(page.locator(".secret")).to_have_count(2)
    expect(page.locator(".hand, .goal")).to_have_count(0)
    assert set(page.evaluate("Object.keys(localStorage)")) == {
        "sobremesa.pace",
        "sobremesa.tapGuard",
    }


def test_a_player_whose_clock_ran_out_takes_the_seat_back(visit, guest):
    ana = guest()
    table = ana.create(fillWith="EASY", turnSeconds=10, botDelayMs=1500)
    page = visit(f"table/{table['id']}", ana)
    button(page, "Start now with bots").click()
    expect(page.get_by_role("timer")).to_contain_text("0:0")
    button(page, "Take my seat back").click()
    expect(log_of(page).filter(has_text="Ana is back.")).to_have_count(1)


def test_a_profile_is_renamed_linked_signed_out_and_deleted(visit, guest):
    ana = guest()
    first, second = visit("", ana), visit()
    button(first, "Ana").click()
    first.get_by_label("Your name").fill("x" * 41)
    button(first, "Save").click()
    expect(first.get_by_role("dialog").get_by_role("status")).to_contain_text("40")
    first.get_by_label("Your name").fill("Inés")
    button(first, "Save").click()

    button(first, "Inés").click()
    button(first, "Get a code").click()
    code = first.locator(".big-code").inner_text()
    assert serious_findings(first) == []
    button(second, "Profile").click()
    second.get_by_label("Code from another device").fill(code)
    button(second, "Link this device").click()
    expect(button(second, "Inés")).to_be_visible()
    expect(second.get_by_role("status")).to_have_text("You now play as Inés.")
    expect(first.get_by_role("dialog")).to_contain_text("The code was used")
    expect(first.locator(".big-code")).to_have_count(0)

    second.get_by_role("button", name="Inés").click()
    second.get_by_label("Code from another device").fill("WRONG")
    button(second, "Link this device").click()
    expect(second.get_by_role("dialog")).to_contain_text("there is no way back to your games")
    button(second.get_by_role("dialog"), "Link this device").click()
    expect(second.get_by_role("dialog").get_by_role("status")).to_contain_text("wrong")
    expect(second.get_by_label("Code from another device")).to_have_value("WRONG")

    confirm(first, "Sign out")
    expect(button(first, "Profile")).to_be_visible()
    second.reload()
    button(second, "Inés").click()
    confirm(second, "Delete my data")
    expect(button(second, "Profile")).to_be_visible()
    expect(second.get_by_role("status")).to_have_text("Your data has been deleted.")
    record = "query($id: ID!) { playerRecord(playerId: $id) { player { name } } }"
    assert guest().query(record, id=ana.id) is None

"""The player's own games, at home and on their own page, and the title that calls them back."""

from playwright.sync_api import expect

from tests.support.browsers import button, serious_findings
from tests.support.client import seat_all
from tests.support.invitations import finished


def test_every_finished_game_is_listed_with_the_totals(visit, guest):
    ana, bruno = guest("Ana"), guest("Bruno")
    ana.do("resign", tableId=ana.create("CALABAZA", bots=["EASY"], strength=4)["id"])
    for _ in range(11):
        finished(bruno, ana)
    page = visit("", ana, phone=True)
    page.get_by_role("link", name="All my games").wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("link", name="All my games").click()

    rows = page.locator(".history li")
    expect(rows).to_have_count(10)
    for text in ("Kumbha", "With Bruno", "Won"):
        expect(rows.first).to_contain_text(text)
    year = ana.query("{ myFinishedGames { games { endedAt } } }")["games"][0]["endedAt"][:4]
    expect(rows.first.locator("time")).to_contain_text(year)
    button(page.locator(".history"), "Show more").click()
    expect(rows).to_have_count(12)
    expect(rows.last).to_contain_text("Withdrew")
    expect(page.locator(".figures dd")).to_have_text(["1", "0", "0", "0", *["11"] * 4])
    page.get_by_text("By opponent").first.click()
    expect(page.get_by_text("Bot: Strength 4")).to_be_visible()
    assert serious_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.get_by_label("Game", exact=True).select_option("CALABAZA")
    expect(rows).to_have_count(1)
    rows.get_by_role("link").click()
    expect(page.locator(".ending")).to_be_visible()


def test_a_game_just_won_and_an_offer_on_an_old_one_are_at_home(visit, guest):
    ana, bruno, carmen = guest("Ana"), guest("Bruno"), guest("Carmen")
    joined_first = seat_all([ana, carmen], rated=True)
    oldest, *_ = (finished(bruno, ana) for _ in range(5))
    bruno.do("rematch", tableId=oldest)
    page = visit("", ana)
    rows = page.locator(".mine li")
    expect(rows.first.get_by_role("link")).to_have_text("Rematch offered")

    carmen.do("resign", tableId=joined_first)
    for text in ("With Carmen", "Won", "Rating +"):
        expect(rows.nth(1)).to_contain_text(text)


def test_a_seat_that_a_bot_has_is_said_so(visit, guest, run_out_clock):
    ana = guest()
    slow = {"bots": ["RANDOM"] * 4, "fillWith": "RANDOM", "botDelayMs": 300}
    table_id = ana.create(seats=5, turnSeconds=3600, **slow)["id"]
    row = visit("", ana).locator(".mine li")
    for _ in range(2):
        ana.wait_for(table_id, lambda table: table["turnDeadline"])
        run_out_clock(ana, table_id)
    expect(row).to_contain_text("a bot is playing for you")
    expect(row.get_by_role("link")).to_have_text("Come back")


def test_the_title_says_that_it_is_my_turn_on_any_page(visit, guest, node):
    ana, bruno = guest("Ana"), guest("Bruno")
    table_id = seat_all([ana, bruno])
    waiter, mover = (bruno, ana) if ana.table(table_id)["isMyTurn"] else (ana, bruno)
    page = visit("games", waiter)
    expect(page.locator(".mine li")).to_have_count(1)
    expect(page).to_have_title("My games · Sobremesa")
    mover.move(mover.table(table_id))
    expect(page).to_have_title("Your turn · My games · Sobremesa")
    for route, title in (
        ("", "Your turn · Sobremesa"),
        (f"table/{waiter.create()['id']}", "(1) Your turn elsewhere · Kumbha · Sobremesa"),
        (f"table/{table_id}", "Your turn · Kumbha · Sobremesa"),
    ):
        page.goto(f"{node.url}/#/{route}")
        expect(page).to_have_title(title)


def test_back_keeps_the_place_and_each_row_tells_the_whole_story(visit, guest):
    ana, bruno, carmen = guest("Ana"), guest("Bruno"), guest("Carmen")
    left = seat_all([ana, bruno], visibility="PRIVATE")
    ana.mutate("leaveTable", tableId=left)
    bruno.do("resign", tableId=left)
    erased_at = finished(carmen, ana)
    carmen.query("mutation { deleteMyData { done } }")
    former_name = ana.table(erased_at)["seats"][0]["name"]
    for _ in range(9):
        finished(bruno, ana)
    table_id = finished(bruno, ana, rated=True)
    ana.wait_for(table_id, lambda table: table["result"]["standings"][0]["ratingChange"])

    page = visit("games", ana, phone=True)
    rows, which = page.locator(".history li"), page.get_by_label("Game", exact=True)
    which.select_option("KUMBHA")
    for text in ("With Bruno (withdrew)", "Rating +0", "given up too early"):
        expect(rows.first).to_contain_text(text)
    button(page.locator(".history"), "Show more").click()
    for text in ("With Bruno", "Withdrew", "You left this private table"):
        expect(rows.nth(11)).to_contain_text(text)
    expect(rows.nth(10)).to_contain_text(f"With {former_name}")
    rows.nth(10).get_by_role("link").click()
    page.locator(".ending").wait_for()
    page.go_back()
    expect(which).to_have_value("KUMBHA")
    expect(rows.nth(10)).to_be_in_viewport()

    invite = button(page, "Invite Bruno")
    expect(invite).to_be_visible()
    button(page, "Block or report Bruno").click()
    button(page, "Block").click()
    expect(page.locator(".opponents").get_by_text("Invite")).to_have_count(0)

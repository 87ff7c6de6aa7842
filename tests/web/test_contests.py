"""The daily deal, and a tournament from its opening to its winner."""

from playwright.sync_api import expect

from tests.support import daily, tournaments
from tests.support.browsers import button, confirm, serious_findings, table_id_of
from tests.support.client import Client


def test_the_daily_deal_is_played_ranked_and_shared(visit, node, http, behind_the_scenes):
    page = visit(phone=True, permissions=["clipboard-read", "clipboard-write"])
    button(page, "Try it: today's Kumbha").click()
    table_id = table_id_of(page)
    player = Client(node, http, page.evaluate("localStorage['sobremesa.token']"))
    button(page, "More").click()
    button(page, "Resign").click()
    expect(page.get_by_role("dialog")).to_contain_text("your streak ends")
    button(page, "Never mind").click()
    behind_the_scenes(daily.start_briskly, player)
    daily.play_out(player, table_id)

    ending = page.locator(".ending")
    expect(ending).to_contain_text("Its review opens")
    expect(ending).to_contain_text("of 100", timeout=240_000)
    expect(button(ending, "Review")).to_have_count(0)
    expect(button(page, "Try again")).to_have_count(0)
    ending.get_by_role("link", name="All games").click()

    row = page.locator(".daily li", has_text="Kumbha")
    for text in ("of 100", "Place ", "Days in a row: 1"):
        expect(row).to_contain_text(text)
    button(row, "Share").click()
    expect(page.get_by_role("status")).to_contain_text("copied")
    line = daily.deal(player)["myTry"]["shareText"]
    assert page.evaluate("navigator.clipboard.readText()") == f"{line}\n{node.url}/#/"
    assert serious_findings(page) == []
    button(row, "Today's ranking: Kumbha").click()
    expect(page.get_by_role("dialog").locator("li.me")).to_have_count(1)


def test_a_tournament_is_hosted_joined_and_followed_to_its_end(visit, guest, node, http):
    ana = guest("Ana")
    host = visit("", ana, phone=True)
    button(host, "Host a tournament").click()
    host.get_by_label("Name (optional)").fill("<b>Cup</b>")
    host.get_by_role("combobox", name="Rounds").select_option("2")
    host.get_by_role("combobox", name="Clock").select_option("86400")
    button(host, "Open the tournament").click()
    expect(host.get_by_role("heading", name="<b>Cup</b>")).to_be_visible()
    tournament_id = host.url.rpartition("/")[2]

    friend = visit(f"join/{host.locator('.big-code').inner_text().lower()}")
    friend.get_by_label("Your name").fill("Bruno")
    button(friend, "Enter the tournament").click()
    expect(friend.locator(".entrants li")).to_have_count(2)
    bruno = Client(node, http, friend.evaluate("localStorage['sobremesa.token']"))
    friend.get_by_role("link", name="Sobremesa").click()
    expect(friend.locator(".tournaments")).to_contain_text("<b>Cup</b>")
    assert serious_findings(host) == []

    button(host, "Start the first round").click()
    first = table_id_of(host)
    friend.locator(".banner").get_by_role("link", name="Go there").click()
    assert table_id_of(friend) == first
    bruno.do("resign", tableId=first)
    host.locator(".ending").get_by_role("link", name="The tournament").click()
    expect(host.locator(".entrants li").first).to_contain_text("Ana")

    friend.locator(".ending").get_by_role("link", name="Next table").click()
    expect(friend.locator(".ending")).to_have_count(0)
    assert table_id_of(host) == table_id_of(friend) != first
    button(friend, "More").click()
    expect(button(friend, "Ask for a pause")).to_have_count(0)
    confirm(friend, "Resign")
    tournaments.finished(ana, tournament_id)
    host.locator(".ending").get_by_role("link", name="The tournament").click()
    expect(host.locator(".champion")).to_have_text("Ana wins")
    host.get_by_label("Rounds").select_option("1")
    expect(host.locator(f".pairings a[href$='{first}']")).to_be_visible()
    expect(host.locator(".pairings")).to_contain_text("Bruno Given up")
    assert serious_findings(host) == []

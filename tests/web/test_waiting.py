"""Who is awaited at a table, and who sits with whom."""

import sys

import pytest
from playwright.sync_api import expect

from tests.support.browsers import button, serious_findings, table_id_of
from tests.support.invitations import awaited, done, finished, invite
from tests.support.processes import Node
from tests.support.redis_server import RedisServer


@pytest.fixture(scope="module")
def node():
    program = [sys.executable, "-m", "tests.kinds.serve"]
    with RedisServer() as redis, Node(redis.url, program=program, rate_limits="off") as running:
        yield running


def test_a_kept_seat_is_named_and_offered_to_nobody_else(visit, guest, node):
    ana, bruno, carmen, dora = map(guest, ("Ana", "Bruno", "Carmen", "Dora"))
    table_id = invite(ana, bruno, game="BIDS")
    code = ana.table(table_id)["inviteCode"]
    page = visit(f"table/{table_id}", dora)
    expect(page.locator(".chairs li").nth(1)).to_contain_text("Bruno")
    done(bruno, "declineInvitation", tableId=table_id)
    expect(page.get_by_text("will not come")).to_be_visible()
    expect(button(page, "Take a seat")).to_be_visible()

    ana.do("invitePlayers", tableId=table_id, playerIds=[carmen.id])
    expect(page.locator(".chairs li").nth(1)).to_contain_text("Carmen")
    expect(page.get_by_text("will not come")).to_have_count(0)
    expect(button(page, "Take a seat")).to_have_count(0)
    page.goto(f"{node.url}/#/join/{code}")
    expect(page.get_by_role("link", name="Watch")).to_be_visible()
    expect(button(page, "Take a seat")).to_have_count(0)

    page = visit(f"join/{code}", carmen)
    expect(page.get_by_text("If you leave it empty, you play as Carmen.")).to_be_visible()
    button(page, "Take a seat").click()
    expect(page.locator(".table")).to_be_visible()


def test_partners_are_chosen_by_seat_or_by_name_and_share_a_result(visit, guest, node):
    ana, bruno, carmen, dora = map(guest, ("Ana", "Bruno", "Carmen", "Dora"))
    table = ana.create("PARTNERS", 4)
    bruno.do("joinTable", tableId=table["id"])
    page = visit(f"table/{table['id']}", bruno, phone=True)
    button(page, "Sit here, in seat 3").click()
    expect(page.locator(".chairs li").nth(2)).to_contain_text("Bruno")
    assert serious_findings(page) == []
    for other in (carmen, dora):
        other.do("joinTable", tableId=table["id"])
    ana.do("resign", tableId=table["id"])
    finished(ana, bruno, game="BIDS")

    page.goto(f"{node.url}/#/games")
    page.get_by_label("Game", exact=True).select_option("PARTNERS")
    expect(page.locator(".history li")).to_have_count(1)
    for text in ("With Ana (withdrew), against Carmen and Dora", "Your team lost"):
        expect(page.locator(".history li")).to_contain_text(text)

    page.get_by_role("link", name="Play", exact=True).click()
    button(page.get_by_role("region", name="Partners"), "Quick match").click()
    page.get_by_label("Your partner").select_option(label="Ana")
    button(page, "Find a table").click()
    assert "Ana" in awaited(bruno, table_id_of(page))

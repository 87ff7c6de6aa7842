"""A plug-in in the browser, with the plain layout and with a view of its own."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsers import box, button, log_of, moves_shown, serious_findings, table_id_of
from tests.support.client import Client
from tests.support.fit import misfits_on_phones
from tests.support.fresh_environment import BRISCA, ROOT, FreshEnvironment
from tests.support.redis_server import RedisServer


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """A node with Brisca and the tutorial's game, which has the tutorial's view, and no other."""
    fresh = FreshEnvironment(tmp_path_factory.mktemp("plug-ins"), BRISCA)
    fresh.run("sobremesa new-game tricks")
    page = (ROOT / "docs" / "adding-a-game.md").read_text()
    view = page.partition("```js\n")[2].partition("```")[0]
    (fresh.folder / "tricks" / "src" / "tricks" / "view.js").write_text(view)
    fresh.run("python -m pip install --no-index --no-build-isolation --no-deps ./tricks")
    with RedisServer() as redis, fresh.node(redis.url, games="brisca,tricks") as node:
        yield node


def play_to_the_end(page):
    while True:
        page.locator(".ending, .cloth button:enabled").first.wait_for()
        if page.locator(".ending").count():
            return
        before = moves_shown(page)
        page.locator(".cloth button:enabled").first.click()
        expect(page.locator(".table")).not_to_have_attribute("data-moves", str(before))


def test_brisca_draws_its_table_and_is_played_from_the_hand(visit, host, http):
    ana = Client(host, http).sign_in("Ana")
    table_id = ana.create("BRISCA", bots=["MEDIUM"])["id"]
    page = visit(f"table/{table_id}", ana, at=host, phone=True, locale="es-ES")
    card = re.compile(r"Jugar (el|la) \w+ de (oros|copas|espadas|bastos)")
    expect(page.get_by_role("button", name=card).locator("svg")).to_have_count(3)
    expect(page.locator(".cloth button")).to_have_count(3)
    expect(page.locator(".picture svg")).to_contain_text("Triunfo")
    expect(page.locator("dl > div", has_text="Tantos")).to_contain_text("Ana: 0")
    button(page, "Pista").click()
    expect(page.locator(".plain-hand .hinted")).to_have_count(1)
    assert serious_findings(page) == []
    button(page.locator(".hints"), "Cerrar").click()
    assert misfits_on_phones(page, ".held", ".nameplate", ".picture") == []

    play_to_the_end(page)
    expect(page.locator(".ending")).to_contain_text("de los 120 tantos")
    expect(log_of(page).filter(has_text="Ana ha jugado")).to_have_count(20)


def test_a_plug_in_is_on_the_home_page_and_may_draw_its_own_table(visit, host, http):
    page = visit(at=host)
    button(box(page, "Brisca"), "Rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("There is no need to follow suit")
    page.keyboard.press("Escape")
    button(box(page, "Tricks"), "Play the computer").click()
    expect(page.locator(".cloth")).to_contain_text("On the table:")
    play_to_the_end(page)
    assert Client(host, http).table(table_id_of(page))["status"] == "FINISHED"

"""Each kind of decision sends the move that the player meant."""

import re
from functools import cache

from playwright.sync_api import expect

from tests.support.browsers import button, expect_moves, log_of, play_until, serious_findings
from tests.support.client import play, seat_all

ITEMS = {"deck": {"jacks": 6, "sprayers": 6, "cats": 6, "sacks": 8, "swappers": 6}}
WATCH_ANIMATIONS = """
    window.seen = new Set();
    const signs = ['.card.fresh', '.visitor.monster', '.visitor.hiding', '.shuffling'];
    const look = () => signs.forEach((sign) => document.querySelector(sign) && seen.add(sign));
    const changes = { subtree: true, childList: true, attributes: true };
    new MutationObserver(look).observe(document, changes);
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...given) {
        seen.add(`flying ${this.className}`);
        return animate.apply(this, given);
    };
"""


class SeatedPair:
    """Two players at a seeded table, who each open a browser when they first need one."""

    def __init__(self, visit, guest, game, **given):
        self.players = [guest("Ana"), guest("Bruno")]
        self.id = seat_all(self.players, game, **given)
        self.page_of = cache(lambda player: visit(f"table/{self.id}", player))

    def reach(self, wanted):
        """The page that may now play such a move, and the move."""
        self.mover, table = play_until(self.players, self.id, wanted)
        self.page, self.count = self.page_of(self.mover), table["moveCount"]
        expect_moves(self.page, self.count)
        notations = [move["notation"] for move in table["legalMoves"]]
        return self.page, [each for each in notations if each.startswith(wanted)][-1]

    def played(self):
        expect_moves(self.page, self.count + 1)
        events = self.mover.events(self.id, "... on MovePlayedEvent { move { notation } }")
        return [event["move"]["notation"] for event in events if event][-1]


def at(cell):
    return f"({cell.replace(',', ', ')})"


def test_kumbha_actions_go_step_by_step(visit, guest):
    pair = SeatedPair(visit, guest, "KUMBHA", seed="four")

    page, move = pair.reach("move:")
    _, origin, destination = move.split(":")
    page.get_by_role("button", name="pyramid: Move").first.click()
    page.get_by_role("button", name=f"pyramid at {at(origin)}").click()
    expect(page.locator(".ask")).to_contain_text("2 of 2")
    assert serious_findings(page) == []
    page.get_by_role("button", name=f"to {at(destination)}").click()
    assert pair.played() == move

    page, move = pair.reach("grab:")
    page.get_by_role("button", name="pyramid: Grab").first.click()
    cell = re.escape(at(move.removeprefix("grab:")))
    page.get_by_role("button", name=re.compile(rf"^Grab the \w+ \w+ at {cell}$")).click()
    assert pair.played() == move

    page, move = pair.reach("trade:")
    page.get_by_role("button", name="pyramid: Trade").first.click()
    page.get_by_role("button", name="Trade goals with").click()
    assert pair.played() == move


def test_kumbha_by_keyboard_with_a_hint(visit, guest):
    pair = SeatedPair(visit, guest, "KUMBHA", seed="keys")
    page, _ = pair.reach("place:")
    piece = page.locator(".piece:enabled:not(.action)").first
    piece.press("Enter")
    expect(page.locator(".target").first).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator(".target")).to_have_count(0)
    expect(page.locator(".piece:focus")).to_have_count(1)

    piece.press("Enter")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".target").first).not_to_be_focused()
    label = page.locator(".target:focus").get_attribute("aria-label")
    page.keyboard.press("Enter")
    assert label.endswith(at(pair.played().split(":")[2]))

    play(pair.players, pair.id, moves=1)
    expect(page.locator(".piece:focus")).to_have_count(1)
    pair.reach("")
    button(page, "Hint").press("Enter")
    expect(page.locator(".piece.hinted").first).to_be_visible()
    expect(page.locator(".hint-list button").first).to_be_focused()
    button(page, "Play it").press("Enter")
    assert pair.played()


def test_calabaza_prompts(visit, guest):
    pair = SeatedPair(visit, guest, "CALABAZA", seed="four", calabaza=ITEMS)

    page, move = pair.reach("hide:")
    pumpkin = move.removeprefix("hide:")
    page.locator(".prompt").get_by_role("button", name=f"{pumpkin} pumpkin").click()
    assert pair.played() == move
    expect(page.locator(".narration")).to_contain_text(pumpkin)
    expect(log_of(page).filter(has_text="hides").last).to_contain_text("hides a pumpkin in a sack")
    page.reload()
    expect(page.locator(".narration")).to_contain_text("hides a pumpkin in a sack")

    page, _ = pair.reach("pick:")
    page.locator(".peeked").nth(1).click()
    page.reload()
    expect(page.locator(".ask")).to_contain_text("drawn next")
    assert serious_findings(page) == []
    page.locator(".peeked").nth(2).click()
    assert pair.played() == "pick:2,3,1"

    page, _ = pair.reach("spray")
    expect(page.locator(".ask")).to_contain_text("The monster wants your")
    expect(page.locator(".place-0 .visitor.monster")).to_be_visible()
    button(page, "Turn it round").click()
    assert pair.played() == "spray"


def test_solo_sacks_are_arranged_before_a_draw(visit, guest):
    ana = guest()
    table = ana.create("CALABAZA", 1, seed="x2")
    while len(table["legalMoves"]) < 7:
        table = ana.move(table, "draw")
    page = visit(f"table/{table['id']}", ana)
    button(page, "Arrange the sacks").click()
    expect(button(page, "Move the sacks")).to_be_disabled()
    for toggle in page.locator(".sacking button").all():
        toggle.click()
    expect(page.locator(".sacking [aria-pressed=true]")).to_have_count(2)
    assert ana.table(table["id"])["moveCount"] == table["moveCount"]
    assert serious_findings(page) == []
    page.locator(".prompt").get_by_role("button", name=" and ").click()
    expect(page.locator(".item.filled")).to_have_count(2)
    expect(page.locator(".patch").get_by_role("button", name=": in a sack")).to_have_count(2)
    expect(page.locator(".prompt button strong")).to_have_text(["Draw a card"])

    table = ana.table(table["id"])
    while not table["legalMoves"][0]["notation"].startswith("cover"):
        table = ana.move(table)
    expect_moves(page, table["moveCount"])
    button(page, "Arrange the sacks").click()
    for _ in range(2):
        page.locator(".sacking [aria-pressed=true]").first.click()
    expect(button(page, "Leave the sacks empty")).to_be_enabled()
    button(page, "Back").click()
    expect(page.locator(".item.filled")).to_have_count(2)
    assert ana.table(table["id"])["moveCount"] == table["moveCount"]


def test_calabaza_events_are_acted_out(visit, guest):
    players = [guest("Ana"), guest("Bruno")]
    table_id = seat_all(players, "CALABAZA", seed="630", calabaza=ITEMS)
    page = visit(
        f"table/{table_id}",
        reduced_motion="no-preference",
        prepare=lambda page: page.add_init_script(WATCH_ANIMATIONS),
    )
    expect_moves(page, 0)
    for step in range(15):
        expect_moves(page, play(players, table_id, moves=1, seed=step)["moveCount"])
    wanted = {
        ".card.fresh",
        ".visitor.monster",
        ".visitor.hiding",
        ".shuffling",
        "flying item filled",
    }
    assert wanted <= set(page.evaluate("[...seen]"))

"""Each kind of game, played to its end on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.kinds.conftest import kinds_node, kinds_redis, node
from tests.support.browsers import button, expect_moves, serious_findings
from tests.support.client import seat_all
from tests.support.fit import PORTRAIT, misfits_on_phones

__all__ = ["kinds_node", "kinds_redis", "node"]

QUICK_RAIDS = {"bots": ["RANDOM"], "raids": {"windowMs": 300}}
# The button that ends a move in steps comes before those that go on.
CHOOSE_AND_TELL_THE_END = """() => {
  const choice = document.querySelector(".cloth .primary") ?? document.querySelector("[data-next]");
  if (document.querySelector(".ending")) return true;
  choice?.click();
}"""


@pytest.fixture
def sit(visit):
    return lambda player, table_id: visit(
        f"table/{table_id}", player, phone=True, viewport=PORTRAIT
    )


def looks_right(page, *selectors):
    assert misfits_on_phones(page, ".nameplate", *selectors) == []
    assert serious_findings(page) == []


def play_to_the_end(page):
    page.wait_for_function(CHOOSE_AND_TELL_THE_END, polling=50)


def leave_to_a_bot(player, table_id):
    player.do("leaveTable", tableId=table_id)


@pytest.mark.parametrize(
    ("game", "seats", "teams", "cards"),
    [("PARTNERS", 4, "ABAB", True), ("BRISCA", 4, "ABAB", True), ("LANTERNS", 2, "", False)],
)
def test_teams_are_marked_and_cards_are_played_from_the_hand(sit, guest, game, seats, teams, cards):
    ana = guest("Ana")
    page = sit(ana, seat_all([ana], game, bots=["RANDOM"] * (seats - 1)))
    page.locator("[data-next]").first.wait_for()
    expect(page.locator(".cloth .team")).to_have_text(list(teams))
    expect(page.get_by_role("img", name="Team A, with you")).to_have_count(1 if teams else 0)
    # No move is offered twice, and a place in the hand is not taken for a card.
    assert bool(page.locator(".held").count()) == cards != bool(page.locator(".choices").count())
    looks_right(page, "[data-next]")
    play_to_the_end(page)
    expect(page.locator(".ending .team")).to_have_count(len(teams))
    assert misfits_on_phones(page, ".ending .button") == []


def test_those_who_choose_at_once_see_who_is_still_choosing(sit, guest):
    ana, bo, cy = guest("Ana"), guest("Bo"), guest("Cy")
    table_id = seat_all([ana, bo, cy], "BIDS", fillWith="RANDOM")
    page = sit(bo, table_id)
    choosing = page.locator(".seat", has_text="Still choosing").locator(".name")
    expect(choosing).to_have_text(["Ana", "Bo", "Cy"])
    page.locator(".held", has_text="10").tap()
    expect(page.locator(".turn")).to_contain_text("Waiting for Ana and Cy")
    expect(page.locator(".ask")).to_have_text(re.compile("Your choice is sealed: .*10"))
    expect(page.locator(".held:enabled")).to_have_count(0)
    ana.move(ana.table(table_id), "bid:1")
    expect(choosing).to_have_text(["Cy"])
    looks_right(page, ".held", ".ask")

    cy.move(cy.table(table_id), "bid:2")
    expect_moves(page, 3)
    expect(page.locator(".since")).to_contain_text(re.compile("Cy.*2.*Ana.*1"))
    for player in (ana, cy):
        leave_to_a_bot(player, table_id)
    play_to_the_end(page)


def test_a_reaction_counts_down_and_says_what_waiting_does(sit, guest):
    ana, bo = guest("Ana"), guest("Bo")
    table_id = seat_all([ana, bo], "RAIDS", raids={"windowMs": 60_000})
    page = sit(bo, table_id)
    ana.move(ana.table(table_id))
    expect(page.locator(".turn")).to_contain_text("React?")
    expect(page.locator(".ask")).to_contain_text("let the time run out")
    looks_right(page, ".countdown", ".clock", "[data-next]")
    left = page.locator(".countdown").inner_text()
    expect(page.locator(".countdown")).not_to_have_text(left)
    page.locator("[data-next]").first.tap()
    expect(page.locator(".ask")).to_contain_text("sealed")
    expect(page.locator(".turn")).to_contain_text("Reactions")

    page.goto(f"{ana.node.url}/#/table/{seat_all([bo], 'RAIDS', **QUICK_RAIDS)}")
    play_to_the_end(page)


def test_a_player_who_is_out_may_leave_and_keeps_their_place(sit, guest):
    players = guest("Ana"), guest("Bo"), guest("Cy")
    table_id = seat_all(players, "STRAWS")

    def take_straws_until(is_done):
        while not is_done(table := players[0].table(table_id, "status toAct seats { isOut }")):
            mover = players[table["toAct"]]
            mover.move(mover.table(table_id))
        return [seat["isOut"] for seat in table["seats"]]

    out = take_straws_until(lambda table: any(seat["isOut"] for seat in table["seats"])).index(True)
    page = sit(players[out], table_id)
    expect(page.locator(".seat.out .tag")).to_have_text(["you", "out"])
    looks_right(page, ".callout .button")
    button(page, "Leave the table").tap()
    expect(page.locator(".table")).to_have_count(0)
    take_straws_until(lambda table: table["status"] == "FINISHED")
    page.go_back()
    expect(page.locator(".standings li").last).to_contain_text(("Ana", "Bo", "Cy")[out])
    expect(page.locator(".ending")).not_to_contain_text("withdrew")


def test_a_move_is_built_a_step_at_a_time(sit, guest):
    ana = guest("Ana")
    table_id = seat_all([ana], "HARVEST", bots=["RANDOM"])
    page = sit(ana, table_id)
    steps = page.locator(".steps button")
    expect(steps).to_have_count(16)
    looks_right(page, "[data-next]")
    for place in "cdp":
        steps.get_by_text(re.compile(f"^{place}$", re.IGNORECASE)).tap()
    # The last step leaves one move, which still waits to be agreed to.
    expect(steps).to_have_count(0)
    for count in (12, 13):
        button(page, "Back").tap()
        expect(steps).to_have_count(count)
    steps.last.tap()
    expect(page.locator(".ask")).to_have_text(re.compile("keep · c · p", re.IGNORECASE))
    page.locator(".cloth .primary").tap()
    expect_moves(page, 2)
    moves = ana.events(table_id, "version ... on MovePlayedEvent { move { notation } }")
    assert next(event["move"] for event in moves if "move" in event) == {"notation": "keep:c:p"}
    play_to_the_end(page)


def test_a_hint_says_how_sure_it_is_and_the_table_how_strong_its_bots_are(sit, guest):
    ana = guest("Ana")
    table = ana.create("CHINOS", 3, bots=["EASY"] * 2, matchMe=True)
    strength = ana.table(table["id"], "strength")["strength"]
    page = sit(ana, table["id"])
    expect(page.locator(".turn")).to_contain_text(f"Strength {strength}, matched to you")
    button(page, "Hint").tap()
    expect(page.locator(".sureness")).to_have_text(re.compile(r"(sure|guess): \d+% to \d+%"))
    looks_right(page, ".sureness", ".choices button")
    play_to_the_end(page)

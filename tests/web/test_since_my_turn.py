"""A player who looks away can still tell what happened, and has time to read it."""

import json

from playwright.sync_api import expect

from tests.support.browsers import button, expect_moves, moves_shown, play_until, serious_findings
from tests.support.client import play, seat_all

GOALS = "state { ... on KumbhaState { seats { goal } } }"
LOSS = "seat ... on CalabazaCardDiscardedEvent { cause card { pumpkin } }"
# With this, a pause ends only if something cuts it short.
ENDLESS_PAUSES = """
    const wait = setTimeout;
    window.setTimeout = (act, ms, ...rest) =>
        new Error().stack.includes('playback.js') ? 0 : wait(act, ms, ...rest);
"""


def strip(page):
    return page.locator(".since-open")


def goal_of(player, table_id):
    (goal,) = filter(None, (s["goal"] for s in player.table(table_id, GOALS)["state"]["seats"]))
    return goal.lower()


def test_a_changed_goal_comes_first_and_stays_until_i_move(visit, guest):
    players = [guest("Ana"), guest("Bruno")]
    table_id = seat_all(players, "KUMBHA", seed="four")
    trader, table = play_until(players, table_id, "trade:")
    (other,) = (player for player in players if player is not trader)
    page = visit(f"table/{table_id}", other, phone=True)
    expect_moves(page, table["moveCount"])
    trader.move(table, next(m["notation"] for m in table["legalMoves"] if "trade" in m["notation"]))

    alert = f"Your goal changed: it is now {goal_of(other, table_id)}."
    expect(strip(page).locator("strong")).to_have_text(alert)
    page.reload()
    expect(strip(page).locator("strong")).to_have_text(alert)
    assert serious_findings(page) == []
    strip(page).tap()
    dialog = page.get_by_role("dialog", name="Since my last turn")
    expect(dialog.locator(".dialog-body > *").first).to_have_text(alert)
    assert serious_findings(page) == []
    dialog.get_by_role("button", name="trades goals with").last.tap()
    expect(dialog).to_have_count(0)
    expect(page.locator(".since.pointing")).to_contain_text("trades goals with")

    table = other.table(table_id)
    other.move(table, next(m["notation"] for m in table["legalMoves"] if "place" in m["notation"]))
    expect(strip(page).locator("strong")).to_have_text("Since my last turn:")


def test_a_lost_pumpkin_is_stressed(visit, guest):
    players = [guest("Ana"), guest("Bruno")]
    table_id = seat_all(players, "CALABAZA", seed="four")
    losses = []
    while not losses:
        mover, table = play_until(players, table_id, ("draw", "surrender"))
        notations = [move["notation"] for move in table["legalMoves"]]
        mover.move(table, "draw" if "draw" in notations else "surrender")
        losses = [e for e in players[0].events(table_id, LOSS) if e.get("cause") == "MONSTER"]
    page = visit(f"table/{table_id}", players[losses[0]["seat"]])
    pumpkin = losses[0]["card"]["pumpkin"].lower()
    expect(page.locator(".since.alert strong")).to_have_text(
        f"You lost your {pumpkin} pumpkin to a monster."
    )


def test_a_move_that_a_bot_made_for_me_is_stressed(visit, guest):
    ana = guest()
    table = ana.create(bots=["EASY"], turnSeconds=10, botDelayMs=1500)
    page = visit(f"table/{table['id']}", ana)
    expect(page.locator(".since.alert strong")).to_contain_text("A bot moved for you.")


def test_on_a_shared_device_what_went_into_a_sack_is_shown_once(visit, guest):
    players = [guest("Ana"), guest("Bruno")]
    table_id = seat_all(players, "CALABAZA", seed="four", calabaza={"deck": {"sacks": 10}})
    hider, table = play_until(players, table_id, "hide:")
    move = next(m["notation"] for m in table["legalMoves"] if "hide" in m["notation"])
    secret = f"{move.removeprefix('hide:')} pumpkin in a sack"
    (other,) = (player for player in players if player is not hider)
    companions = json.dumps([{"id": hider.id, "name": "Guest", "token": hider.token}])
    share = f"localStorage['sobremesa.companions'] = {json.dumps(companions)}"
    page = visit(f"table/{table_id}", other, prepare=lambda page: page.add_init_script(share))
    page.get_by_role("button", name="I am").click()
    expect_moves(page, table["moveCount"])
    hider.move(table, move)
    expect(page.locator(".narration")).to_contain_text(secret)
    expect(page.locator("main")).not_to_contain_text(secret)

    page.reload()
    page.get_by_role("button", name="I am").click()
    expect(strip(page)).to_contain_text("hides a pumpkin in a sack")
    strip(page).click()
    expect(page.get_by_role("dialog")).to_contain_text("hides a pumpkin in a sack")
    assert secret not in page.content()


def after_two_moves_by_others(visit, guest, **terms):
    """The page of the third to play, who has chosen the slow pace."""
    players = [guest(name) for name in ("Ana", "Bruno", "Carmen")]
    table_id = seat_all(players, "KUMBHA", seed="pace", **terms)
    third = players[(players[0].table(table_id)["toAct"] + 2) % 3]
    page = visit(
        f"table/{table_id}", third, prepare=lambda page: page.add_init_script(ENDLESS_PAUSES)
    )
    strip(page).click()
    page.get_by_role("radio", name="Slow").check()
    page.reload()
    expect_moves(page, 0)
    expect_moves(page, play(players, table_id, moves=1)["moveCount"])
    play(players, table_id, moves=1)
    return page


def test_a_caption_is_read_before_the_next_move_unless_i_skip(visit, guest):
    page = after_two_moves_by_others(visit, guest)
    expect(button(page, "Skip ahead")).to_be_visible()
    assert moves_shown(page) == 1
    button(page, "Skip ahead").click()
    expect_moves(page, 2)
    strip(page).click()
    expect(page.get_by_role("radio", name="Slow")).to_be_checked()


def test_captions_never_run_down_my_clock(visit, guest):
    page = after_two_moves_by_others(visit, guest, turnSeconds=600)
    expect_moves(page, 2)
    expect(page.locator(".cloth [data-next]").first).to_be_enabled()

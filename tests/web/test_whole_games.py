"""From the home page to the ending, by clicking."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browsers import (
    CALABAZA,
    KUMBHA,
    box,
    button,
    log_of,
    moves_shown,
    serious_findings,
    table_id_of,
    take_turn,
)


def set_up(page, game, seed, seats=2):
    box(page, game).get_by_role("radio", name=str(seats)).check()
    button(box(page, game), "Friends and options" if seats > 1 else "Options").click()
    dialog = page.get_by_role("dialog")
    if seats > 1:
        bots = dialog.get_by_role("group", name="Of them, bots")
        bots.get_by_role("radio", name=str(seats - 1)).check()
        dialog.get_by_label("Bot level").select_option("Easy")
        dialog.get_by_label("Instant").check()
    dialog.get_by_text("More options").click()
    dialog.get_by_label("Seed").fill(seed)
    return dialog


def play_to_the_end(page, dialog, spectator, **how):
    button(dialog, "Open the table").click()
    while take_turn(page, **how):
        pass
    table = spectator.table(table_id_of(page))
    story = spectator.table(table["id"], "result { story }")["result"]["story"]
    expect(page.locator(".verdict")).to_have_text(story)
    assert table["result"]["reason"] != "RESIGNATION"
    return table


def test_a_newcomer_plays_the_computer_after_one_click(visit, spectator):
    page = visit()
    button(box(page, KUMBHA), "Play the computer").click()
    assert take_turn(page)
    seats = spectator.table(table_id_of(page))["seats"]
    assert [seat["bot"] for seat in seats] == [None, "MEDIUM"]


def test_kumbha_then_its_replay_record_and_rematch(visit, spectator):
    page = visit()
    dialog = set_up(page, KUMBHA, "kumbha")
    dialog.get_by_label("Colours").select_option("Xeno")
    table = play_to_the_end(page, dialog, spectator)
    board = spectator.table(table["id"], "state { ... on KumbhaState { board { x } } }")["state"][
        "board"
    ]
    expect(page.locator(".tile")).to_have_count(len(board))
    expect(page.locator(".groups").get_by_role("img", name="cyan")).to_be_visible()
    assert serious_findings(page) == []

    page.get_by_role("slider").fill("0")
    expect(page.locator(".tile")).to_have_count(1)
    button(page, "Next move").click()
    expect(log_of(page).and_(page.locator(".move"))).to_have_count(1)

    button(page, "More").click()
    with page.expect_download() as download:
        button(page, "Download the record").click()
    record = json.loads(Path(download.value.path()).read_text(encoding="utf-8"))
    assert len(record["moves"]) == table["moveCount"]

    page.keyboard.press("Escape")
    button(page, "Play again").click()
    page.locator(".piece:enabled").first.wait_for()
    assert table_id_of(page) == spectator.table(table["id"])["rematchTableId"]


def test_calabaza_by_touch_on_a_phone(visit, spectator):
    page = visit(phone=True)
    dialog = set_up(page, CALABAZA, "calabaza")
    dialog.get_by_label("Pumpkins of each type").select_option("10")
    table = play_to_the_end(page, dialog, spectator, press=lambda target: target.tap())
    first = table["result"]["standings"][0]
    seat = page.get_by_role("group", name=table["seats"][first["seat"]]["name"])
    expect(seat.get_by_text(f"{first['score']} of 5 types")).to_be_attached()


def test_solo_counts_its_draws(visit, spectator):
    page = visit()
    dialog = set_up(page, CALABAZA, "solo", seats=1)
    dialog.get_by_label("Adventurer").select_option("Lemon shield")
    table = play_to_the_end(page, dialog, spectator)
    draws = [
        e for e in spectator.events(table["id"]) if e["__typename"] == "CalabazaCardRevealedEvent"
    ]
    expect(page.get_by_text(f"Draws left: {28 - len(draws)}")).to_be_visible()
    expect(page.get_by_role("button", name="Shield: Lemon")).to_be_visible()
    assert moves_shown(page) == table["moveCount"]

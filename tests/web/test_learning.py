"""How to play, and the guided first games."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsers import (
    CALABAZA,
    KUMBHA,
    box,
    button,
    moves_shown,
    play_until,
    serious_findings,
)
from tests.support.client import seat_all
from tests.support.fit import PHONE_SIZES, PORTRAIT, misfits_on_phones, resize


def start_guided(visit, game, verb="Learn", **how):
    page = visit(phone=True, viewport=PORTRAIT, **how)
    offer = button(page, f"{verb} {game}")
    expect(offer).to_be_in_viewport(ratio=1)
    offer.tap()
    return page


def follow_the_guide(page):
    """Taps only what is marked until the game ends, and gives what the guide said."""
    said = []
    while True:
        page.locator(".ending, .guide button").first.wait_for()
        if page.locator(".ending").count():
            return said
        said.append(page.locator(".guide").inner_text().split("\n")[0])
        assert misfits_on_phones(page, ".guide p", ".cloth .hinted") == []
        before = moves_shown(page)
        if page.locator(".hand").count():
            page.locator(".piece.hinted").first.tap()
            # The mark itself lets a click through to the cell under it.
            page.locator(".trace.hinted-trace").click(force=True)
        else:
            page.locator(".prompt .hinted").tap()
        expect(page.locator(".table")).not_to_have_attribute("data-moves", str(before))


@pytest.mark.parametrize(("locale", "rules"), [("en-GB", "Rules"), ("es-MX", "Reglas")])
def test_how_to_play_is_one_screen_on_a_phone(visit, locale, rules):
    page = visit(phone=True, locale=locale)
    for game in (KUMBHA, CALABAZA):
        button(box(page, game), rules).tap()
        expect(page.locator(".how-to-play li:has(svg)")).to_have_count(4)
        for size in PHONE_SIZES:
            resize(page, size)
            body = page.locator(".dialog-body")
            assert body.evaluate("(body) => body.scrollHeight - body.clientHeight") <= 1
        assert serious_findings(page) == []
        page.keyboard.press("Escape")


def test_the_full_rules_come_next_and_end_with_the_credits(visit):
    page = visit()
    button(box(page, KUMBHA), "Rules").click()
    button(page, "Full rules").click()
    expect(page.locator(".prose h3").last).to_have_text("Credits and rulings")
    expect(page.locator(".prose h3:last-of-type + p")).to_contain_text("Andrew Looney")
    button(page, "How to play").click()
    button(page.get_by_role("dialog"), "Guided game").click()
    expect(page.locator(".guide")).to_contain_text("Your secret goal")


def test_the_guide_leads_to_a_win_at_kumbha(visit):
    page = start_guided(visit, KUMBHA)
    said = follow_the_guide(page)
    topics = ["join 6 in blue", "or its size", "bot has a secret", "Grab", "4 of 6", "One more"]
    assert [topic in words for topic, words in zip(topics, said, strict=True)] == [True] * 6
    expect(page.locator(".ending")).to_contain_text("You win!")
    assert misfits_on_phones(page, ".ending .button") == []

    page.get_by_role("link", name="All games").last.tap()
    expect(button(page, f"Learn {CALABAZA}")).to_be_visible()
    expect(button(page, f"Learn {KUMBHA}")).to_have_count(0)


def test_the_guide_leads_to_a_win_at_calabaza_in_spanish(visit):
    page = start_guided(visit, CALABAZA, "Aprender", locale="es-MX", color_scheme="dark")
    page.locator(".guide button").wait_for()
    assert serious_findings(page) == []
    said = follow_the_guide(page)
    for topic in (
        "pasó de largo",
        "Tu escudo",
        "En un saco",
        "Recuerda",
        "espanta",
        "Solo te falta",
        "Toca una carta",
        "gato salvaje",
        "alarma",
        "cambiasacos",
        "Tomatenstein",
    ):
        assert any(topic in words for words in said), (topic, said)
    assert len(said) == 9
    expect(page.locator(".ending")).to_contain_text("¡Has ganado!")


def test_the_guide_outlasts_a_reload_and_a_stray_move_until_it_is_put_away(visit):
    page = start_guided(visit, KUMBHA)
    page.get_by_role("button", name="medium black pyramid").first.tap()
    page.locator(".target").first.click()
    expect(page.locator(".guide")).to_contain_text("or its size")
    page.reload()
    expect(page.locator(".piece.hinted").first).to_be_visible()
    button(page, "Put the guide away").tap()
    expect(page.locator(".guide, .cloth .hinted")).to_have_count(0)


def test_the_guide_starts_a_new_group_when_the_goal_has_left_the_board(visit):
    page = start_guided(visit, KUMBHA)
    page.get_by_role("button", name="small red pyramid").tap()
    page.locator(".target").click()
    expect(page.locator(".table")).to_have_attribute("data-moves", "2")
    expect(page.locator(".piece.hinted").first).to_have_accessible_name(re.compile("blue"))
    expect(page.locator(".guide")).not_to_contain_text("No move")


def test_the_guide_hides_no_news_that_must_not_be_missed(visit, guest):
    players = [guest(), guest()]
    table_id = seat_all(players, seed="first-1354081")
    trader, table = play_until(players, table_id, "trade")
    trader.move(table, next(m["notation"] for m in table["legalMoves"] if "trade" in m["notation"]))
    guided = f"localStorage['sobremesa.guided.KUMBHA'] = '{table_id}'"
    other = next(player for player in players if player is not trader)
    page = visit(
        f"table/{table_id}",
        other,
        phone=True,
        viewport=PORTRAIT,
        prepare=lambda page: page.add_init_script(guided),
    )
    expect(page.locator(".since.alert")).to_contain_text("Your goal changed")
    assert misfits_on_phones(page, ".since", ".side .guide p", ".piece", ".board") == []


def test_a_player_who_knows_the_games_is_not_asked_again(visit):
    page = visit()
    button(page, "I know how to play").click()
    page.reload()
    expect(box(page, KUMBHA)).to_be_visible()
    expect(page.get_by_text("New here?")).to_have_count(0)

"""The client where names are not typed, and beside a blocked player."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import button, log_of, serious_findings, table_id_of
from tests.support.client import Client, seat_all
from tests.support.invitations import block
from tests.support.processes import Node


@pytest.mark.parametrize(("mode", "choices"), [("generated", 12), ("backend", 0)])
def test_a_guest_joins_without_typing_a_name(visit, shared_redis, http, mode, choices):
    with Node(shared_redis.url, names=mode, bots=False, rate_limits="off") as node:
        host = Client(node, http).sign_in()
        page = visit(f"join/{host.create()['inviteCode']}", at=node, phone=True)
        expect(button(page, "Take a seat")).to_be_visible()
        expect(page.get_by_label("Your name")).to_have_count(0)
        button(page, "Take a seat").click()
        table_id = table_id_of(page)

        button(page, "More").click()
        button(page.get_by_role("dialog"), host.table(table_id)["seats"][1]["name"]).click()
        expect(button(page, "Get a code")).to_be_visible()
        names = page.locator(".names").get_by_role("button")
        expect(names).to_have_count(choices)
        assert serious_findings(page) == []
        if choices:
            chosen = names.last.inner_text()
            names.last.click()
            host.wait_for(table_id, lambda table: table["seats"][1]["name"] == chosen)
        page.close()


def test_a_hidden_emote_leaves_no_line_and_an_abort_is_explained(visit, guest):
    ana, bo = guest("Ana"), guest("Bo")
    table_id = seat_all([ana, bo])
    block(ana, bo)
    page = visit(f"table/{table_id}", ana)
    expect(log_of(page).first).to_be_attached()
    lines = log_of(page).count()
    bo.do("sendEmote", tableId=table_id, emote="LAUGH")
    bo.do("abortGame", tableId=table_id)
    expect(page.locator(".verdict")).to_contain_text("Bo called the game off")
    expect(log_of(page)).to_have_count(lines + 1)

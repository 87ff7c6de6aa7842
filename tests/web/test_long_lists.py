"""The lobby and the leaderboard, when they outgrow a page."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import button, serious_findings
from tests.support.client import Client, play, seat_all
from tests.support.operators import KEY, Operator
from tests.support.processes import Node
from tests.support.redis_server import RedisServer


@pytest.fixture
def server():
    settings = {
        "rate_limits": False,
        "operator_key": KEY,
        "max_list_size": 40,
        "established_games": 1,
        "established_opponents": 1,
    }
    with RedisServer() as redis, Node(redis.url, **settings) as node:
        yield node


def test_the_lobby_shows_more_and_stays_live_up_to_the_longest_page(visit, server, http):
    def open_table():
        host = Client(server, http).sign_in()
        return host, host.create(visibility="PUBLIC")["id"]

    tables = [open_table() for _ in range(20)]
    lobby = visit(at=server).locator(".lobby")
    rows, more = lobby.locator("li:has(strong)"), button(lobby, "Show more")
    expect(rows).to_have_count(20)
    expect(more).to_have_count(0)

    tables += [open_table() for _ in range(2)]
    more.click()
    expect(rows).to_have_count(22)
    expect(rows.nth(20)).to_be_in_viewport()
    expect(more).to_have_count(0)

    tables += [open_table() for _ in range(19)]
    expect(rows).to_have_count(40)
    more.click()
    expect(more).to_have_count(0)
    for host, table_id in tables[:2]:
        host.do("cancelTable", tableId=table_id)
    expect(rows).to_have_count(39)


def test_the_leaderboard_shows_more_and_leaves_out_provisional_ratings(visit, server, http):
    # A game that is given up at once leaves both ratings provisional.
    for moves in (0, *[10] * 6):
        pair = [Client(server, http).sign_in() for _ in range(2)]
        table_id = seat_all(pair, rated=True)
        play(pair, table_id, moves=moves)
        pair[0].do("resign", tableId=table_id)
        pair[0].wait_for(table_id, lambda table: table["result"]["standings"][0]["ratingChange"])

    pair[1].query("mutation { declareProgram { error { code } } }")

    Operator(server, http).call("PUT", "/seasons/1", {"name": "Spring"})

    page = visit("", pair[0], at=server, phone=True)
    leaders = page.locator(".leaders")
    expect(leaders.locator("li")).to_have_count(10)
    assert serious_findings(page) == []
    button(leaders, "Show more").click()
    expect(leaders.locator("li")).to_have_count(11)
    expect(button(leaders, "Show more")).to_have_count(0)
    leaders.get_by_label("Around me").check()
    expect(leaders.locator("li")).not_to_have_count(11)
    expect(leaders.locator("li.me")).to_have_count(1)
    leaders.get_by_label("Season").select_option(label="Spring")
    expect(leaders).to_contain_text("You have no rank here yet")
    leaders.get_by_label("Season").select_option(label="All time")
    leaders.get_by_label("Programs").check()
    expect(leaders.locator("li .tag")).to_have_text(["program"])

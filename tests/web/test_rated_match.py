"""A rated quick match in the browser."""

import pytest
from playwright.sync_api import expect

from service.model.players.player import Rating
from service.store import keys
from service.store.redis import codec
from tests.support.browsers import KUMBHA, box, button, expect_moves, table_id_of
from tests.support.client import Client
from tests.support.processes import Node, Worker
from tests.support.redis_server import RedisServer


def test_a_player_who_waits_for_a_close_rating_is_taken_to_their_opponent(visit, http):
    # The node allows no gap, and the worker that starts later allows this one at its first look.
    wait = {"quick_match_wait_seconds": 60}
    with (
        RedisServer() as redis,
        Node(redis.url, bots=False, quick_match_rating_gap=0, **wait) as node,
    ):
        ana, bo = Client(node, http).sign_in("Ana"), Client(node, http).sign_in("Bo")
        redis.command("HSET", keys.ratings("kumbha"), bo.id, codec.encode("rating", Rating(mu=26)))
        page = visit(player=ana, at=node, outage=True)
        button(box(page, KUMBHA), "Quick match").click()
        page.get_by_label("Rated").check()
        button(page, "Find a table").click()
        own = table_id_of(page)
        other = bo.do("quickMatch", game="KUMBHA", rated=True, turnSeconds=60)["id"]
        assert other != own

        with Worker(redis.url, **wait):
            expect_moves(page, 0)
            assert table_id_of(page) == other
            bo.do("resign", tableId=other)
            bo.wait_for(other, lambda table: table["result"]["standings"][0]["ratingChange"])
        page.goto(f"{node.url}/#/games")
        expect(page.locator(".statistics .rating")).to_contain_text("Won 1 of 1. Provisional")


@pytest.fixture(scope="module")
def patient_node():
    with RedisServer() as redis, Node(redis.url, bots=False, quick_match_wait_seconds=120) as node:
        yield node


def start_searching(visit, player):
    page = visit(player=player, at=player.node)
    button(box(page, KUMBHA), "Quick match").click()
    page.get_by_label("Rated").check()
    expect(page.get_by_role("dialog")).to_contain_text("At the fourth missed move")
    button(page, "Find a table").click()
    expect(button(page, "Stop searching")).to_be_visible()
    return page, table_id_of(page)


def test_going_back_ends_a_search_but_a_reload_does_not(visit, patient_node, http):
    ana = Client(patient_node, http).sign_in("Ana")
    page, table_id = start_searching(visit, ana)
    page.reload()
    expect(button(page, "Stop searching")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("status")).to_have_text("The search has ended.")
    assert ana.table(table_id)["status"] == "ABANDONED"


def test_going_back_just_as_the_game_starts_does_not_give_it_up(visit, patient_node, http):
    ana, bo = (Client(patient_node, http).sign_in(name) for name in ("Ana", "Bo"))
    page, table_id = start_searching(visit, ana)

    def start_first(route):
        if "leaveTable" in route.request.post_data:
            bo.do("joinTable", tableId=table_id)
        route.continue_()

    page.route("**/graphql", start_first)
    page.go_back()
    expect(page.get_by_role("status")).to_contain_text("Your game had just started")
    assert ana.table(table_id)["status"] == "PLAYING"

"""Nothing is lost, and nothing happens twice."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import KUMBHA, box, button, expect_moves, log_of, table_id_of, take_turn
from tests.support.client import Client, play, seat_all
from tests.support.fit import PHONE_SIZES, misfits, resize
from tests.support.processes import Node
from tests.support.redis_server import RedisServer


def expect_whole_log(page, player, table_id):
    events = player.events(table_id, "text repeats")
    expect(log_of(page)).to_have_text([event["text"] for event in events if not event["repeats"]])


def seat_two(ana, bruno):
    """A table at which it is Ana's turn."""
    table_id = seat_all([ana, bruno], seed="recovery")
    if not ana.table(table_id)["isMyTurn"]:
        play([ana, bruno], table_id, moves=1)
    return table_id


def test_a_reload_a_restart_and_lost_writes(visit, http):
    with (
        RedisServer("appendonly no") as redis,
        Node(redis.url, bots=False, allow_data_loss=True) as server,
    ):
        ana, bruno = (Client(server, http).sign_in(name) for name in ("Ana", "Bruno"))
        table_id = seat_two(ana, bruno)
        page = visit(f"table/{table_id}", ana, at=server, outage=True)
        assert take_turn(page)
        page.reload()
        count = play([ana, bruno], table_id, moves=1)["moveCount"]
        expect_moves(page, count)
        redis.command("SAVE")

        server.kill()
        wide = page.viewport_size
        expect(page.get_by_role("status")).to_contain_text("Reconnecting")
        page.locator(".piece:enabled:not(.action)").first.click()
        page.locator(".target").first.click()
        expect(page.locator(".pending-move")).to_contain_text("Sending your move: Place")
        for size in PHONE_SIZES:
            resize(page, size)
            assert misfits(page, ".pending-move") == []
            turn, notice = (page.locator(n).bounding_box() for n in (".whereabouts", ".notice"))
            is_beside = notice["x"] >= turn["x"] + turn["width"]
            assert is_beside or notice["y"] >= turn["y"] + turn["height"]
        resize(page, wide)
        server.start()
        expect_moves(page, count + 1)
        expect(page.locator(".table")).not_to_contain_text("Sending")
        play([ana, bruno], table_id, moves=1)
        expect_moves(page, count + 2)
        expect(page.get_by_role("status")).to_be_empty()
        expect_whole_log(page, ana, table_id)

        server.kill()
        redis.restart()
        server.start()
        expect_moves(page, count)
        expect_whole_log(page, ana, table_id)
        assert take_turn(page)


def test_a_history_that_forked_while_the_page_was_cut_off_is_replaced(visit, http):
    with (
        RedisServer("appendonly no") as redis,
        Node(redis.url, bots=False, allow_data_loss=True) as server,
    ):
        ana, bruno = (Client(server, http).sign_in(name) for name in ("Ana", "Bruno"))
        table_id = seat_two(ana, bruno)
        redis.command("SAVE")
        bruno.do("sendEmote", tableId=table_id, emote="OOPS")
        page = visit(f"table/{table_id}", ana, at=server, outage=True)
        expect_whole_log(page, ana, table_id)

        server.kill()
        redis.restart()
        with Node(redis.url, bots=False, allow_data_loss=True) as elsewhere:
            for _ in range(3):
                bruno.on(elsewhere).do("sendEmote", tableId=table_id, emote="WOW")
        server.start()
        expect_whole_log(page, ana, table_id)


def test_a_socket_that_died_in_silence_is_replaced(visit, guest):
    ana, bruno = guest("Ana"), guest("Bruno")
    table_id = seat_two(ana, bruno)
    sockets, dead = [], []

    def relay(socket):
        sockets.append(socket)
        server = socket.connect_to_server()
        server.on_message(lambda message: socket in dead or socket.send(message))

    def prepare(page):
        page.route_web_socket("**/graphql", relay)
        page.clock.install()

    page = visit(f"table/{table_id}", ana, prepare=prepare)
    expect_moves(page, play([ana, bruno], table_id, moves=1)["moveCount"])
    expect_moves(page, play([ana, bruno], table_id, moves=1)["moveCount"])
    dead += sockets
    count = play([ana, bruno], table_id, moves=3)["moveCount"]
    page.clock.run_for(30_000)
    expect_moves(page, count)
    expect_whole_log(page, ana, table_id)


@pytest.mark.parametrize("is_move_delivered", [True, False])
def test_a_move_on_a_silent_socket_is_played_once_and_shown(visit, guest, is_move_delivered):
    ana, bruno = guest("Ana"), guest("Bruno")
    table_id = seat_two(ana, bruno)
    count, moves_sent = ana.table(table_id)["moveCount"], []

    def relay(socket):
        server = socket.connect_to_server()

        def pass_up(message):
            if "playMove" in message:
                moves_sent.append(message)
            if is_move_delivered or not moves_sent:
                server.send(message)

        socket.on_message(pass_up)
        server.on_message(lambda message: moves_sent or socket.send(message))

    page = visit(
        f"table/{table_id}", ana, prepare=lambda p: p.route_web_socket("**/graphql", relay)
    )
    bruno.do("sendEmote", tableId=table_id, emote="WOW")
    expect_whole_log(page, ana, table_id)
    assert take_turn(page)
    expect_moves(page, count + 1)
    expect_whole_log(page, ana, table_id)
    assert (len(moves_sent), ana.table(table_id)["moveCount"]) == (1, count + 1)


def test_a_lost_reply_opens_only_one_table(visit, guest):
    ana, sent = guest(), []

    def lose_first_reply(route):
        if "createTable" in route.request.post_data:
            sent.append(route.request.post_data)
            if len(sent) == 1:
                route.fetch()
                return route.abort()
        return route.continue_()

    page = visit("", ana, outage=True)
    page.route("**/graphql", lose_first_reply)
    button(box(page, KUMBHA), "Play the computer").click()
    table_id = table_id_of(page)
    assert sent == [sent[0]] * 2
    assert ana.query("{ myTables { tables { id } } }")["tables"] == [{"id": table_id}]


def test_a_revoked_token_gives_way_to_a_new_guest(visit, guest):
    ana = guest()
    ana.query("mutation { signOut { done } }")
    page = visit("", ana)
    expect(page.locator(".banner")).to_contain_text("no longer signed in")
    button(box(page, KUMBHA), "Play the computer").click()
    expect(page.locator("#account")).to_contain_text("Guest")
    expect(page.locator(".banner")).to_have_count(0)


def renaming(names):
    """Makes a page hear names that only a newer server would send."""

    def rename(text):
        for old, new in names.items():
            text = text.replace(old, new)
        return text

    def relay(socket):
        socket.connect_to_server().on_message(lambda message: socket.send(rename(message)))

    def prepare(page):
        page.route("**/graphql", lambda route: route.fulfill(body=rename(route.fetch().text())))
        page.route_web_socket("**/graphql", relay)

    return prepare


def test_kinds_newer_than_the_client_are_tolerated(visit, guest):
    ana, bruno = guest("Ana"), guest("Bruno")
    table_id = seat_two(ana, bruno)
    newer = renaming(
        {"KumbhaDealtEvent": "KumbhaNovelEvent", '"shownAs":"RED"': '"shownAs":"MAUVE"'}
    )
    page = visit(f"table/{table_id}", ana, prepare=newer)
    expect(page.locator(".groups").get_by_role("img", name="MAUVE")).to_be_visible()
    expect_whole_log(page, ana, table_id)


def test_a_game_without_a_look_is_played_by_its_labels(visit, guest):
    ana = guest()
    table_id = seat_two(ana, guest("Bruno"))
    table = ana.table(table_id, "moveCount legalMoves { label }")
    page = visit(f"table/{table_id}", ana, prepare=renaming({'"KUMBHA"': '"NOVEL"'}))
    buttons = page.locator(".cloth button")
    expect(buttons).to_have_text([move["label"] for move in table["legalMoves"]])
    buttons.first.click()
    expect_moves(page, table["moveCount"] + 1)

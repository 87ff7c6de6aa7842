"""What every client library must do, whatever its language."""

import json
from contextlib import ExitStack

import pytest

from service.model.instants import parse_instant
from service.model.players.player import Rating
from service.store import keys
from service.store.redis import codec
from tests.clients.libraries.harness import App, back_up, network_to
from tests.clients.libraries.installing import LIBRARIES
from tests.clients.libraries.serve import PROGRAM
from tests.clients.libraries.steps import Game, refusal_of, revoke
from tests.support.client import PATIENCE_SECONDS, Client, seat_all
from tests.support.oidc import Provider
from tests.support.operators import KEY
from tests.support.processes import Node, Worker
from tests.support.redis_server import RedisServer

LONG_SEARCH = {"quick_match_wait_seconds": 120}


@pytest.fixture(scope="module", params=LIBRARIES)
def driver(request, tmp_path_factory):
    return LIBRARIES[request.param](tmp_path_factory.mktemp(request.param))


@pytest.fixture(scope="module")
def provider():
    with Provider() as running:
        yield running


@pytest.fixture(scope="module")
def store():
    with RedisServer() as running:
        yield running


@pytest.fixture(scope="module")
def node(store, provider):
    with Node(
        store.url,
        program=PROGRAM,
        bots=False,
        rate_limits="off",
        operator_key=KEY,
        oidc_providers=json.dumps([provider.setting]),
        quick_match_rating_gap=0,
        **LONG_SEARCH,
    ) as running:
        yield running


@pytest.fixture(scope="module")
def stranger():
    """Another service, which knows none of the players."""
    with RedisServer() as store, Node(store.url, program=PROGRAM, bots=False) as running:
        yield running


@pytest.fixture
def network(node):
    with network_to(node) as opened:
        yield opened


@pytest.fixture
def launch(driver, network, tmp_path):
    """Starts the app. Each run in a test finds what the last one stored."""
    with ExitStack() as stack:

        def start(clock_skew_ms=0, url=network.url, **timing):
            app = stack.enter_context(App(driver))
            app.do(
                "open",
                url=url,
                storage=str(tmp_path / "storage"),
                timing={"backoff": 100, **timing},
                clockSkewMs=clock_skew_ms,
            )
            return app

        yield start


@pytest.fixture
def sign_in(node, http):
    """Signs an app in, and returns the same player with a sound connection of their own."""

    def sign_in(app, way="guest", *values):
        player_id = app.do("signIn", way=way, values=values)
        player = Client(node, http, app.do("state")["token"])
        player.id = player_id
        return player

    return sign_in


@pytest.fixture
def backend_token(node, http, request):
    def issue():
        body = {"externalId": request.node.name, "name": "Ana"}
        headers = {"Authorization": f"Bearer {KEY}"}
        return http.post(f"{node.url}/v1/operator/tokens", json=body, headers=headers).json()[
            "token"
        ]

    return issue


@pytest.fixture
def game(launch, sign_in, guest):
    app = launch()
    return Game(app, sign_in(app), guest("Bo"))


def test_a_guest_is_kept_between_runs_until_they_sign_out(launch, sign_in):
    first, app = sign_in(launch()), launch()
    assert sign_in(app).token == first.token
    app.do("signOut")
    assert app.do("state")["token"] is None
    assert sign_in(launch()).id != first.id


def test_a_stored_guest_who_has_lapsed_gives_way_to_a_new_one(launch, sign_in):
    first = sign_in(launch())
    revoke(first)
    assert sign_in(launch()).id != first.id


def test_a_wrong_address_does_not_cost_a_stored_guest(launch, sign_in, stranger):
    first, astray = sign_in(launch()), launch(url=f"{stranger.url}/graphql")
    assert refusal_of(astray.start("signIn", way="guest", values=[])).code == "UNAUTHENTICATED"
    assert sign_in(launch()).id == first.id


def test_a_guest_follows_the_service_to_a_new_address_and_may_lapse_there(launch, sign_in, node):
    first = sign_in(launch(url=f"{node.url}/graphql"))
    assert sign_in(launch()).id == first.id
    revoke(first)
    assert sign_in(launch()).id != first.id


def test_a_new_guest_does_not_replace_one_that_another_run_has_stored(launch, sign_in):
    earlier = launch()
    earlier.call("games")
    first = sign_in(launch())
    assert sign_in(earlier).id == first.id


def test_a_link_code_or_an_account_replaces_a_stored_guest(launch, sign_in, guest, backend_token):
    app, elsewhere = launch(), guest()
    sign_in(app)
    code = elsewhere.query("mutation { createLinkCode { code } }")["code"]
    assert sign_in(app, "linkCode", code).id == elsewhere.id
    token = backend_token()
    assert sign_in(launch(), "backend", token).token == token
    assert sign_in(launch(), "backend").token == token


def test_a_link_code_works_on_a_device_whose_guest_has_lapsed(launch, sign_in, guest):
    revoke(sign_in(launch()))
    elsewhere = guest()
    code = elsewhere.query("mutation { createLinkCode { code } }")["code"]
    assert sign_in(launch(), "linkCode", code).id == elsewhere.id


@pytest.mark.parametrize("way", ["idToken", "backend"])
def test_a_revoked_token_is_renewed_and_the_game_goes_on(
    way, launch, sign_in, guest, provider, backend_token
):
    issue = backend_token if way == "backend" else provider.made_by_hand
    app = launch()
    game = Game(app, sign_in(app, way, issue(), issue(), issue()), guest("Bo"))

    revoke(game.me)
    game.me.token = app.until(lambda state: state["token"] != game.me.token)["token"]
    game.other.do("sendEmote", tableId=game.id, emote="WOW")
    game.expect_caught_up()

    count = game.move_count
    revoke(game.me)
    game.start_move().result(PATIENCE_SECONDS)
    assert game.move_count == count + 1
    game.me.token = app.do("state")["token"]
    game.expect_caught_up()
    assert sign_in(launch(), way).token == game.me.token


def test_a_revoked_guest_is_dropped_with_all_that_they_saw(game):
    revoke(game.me)
    game.app.until(token=None, table=None, connection="closed", error="UNAUTHENTICATED")


def test_a_retry_is_never_sent_as_the_next_player(launch, sign_in, network, backend_token):
    app = launch()
    first = sign_in(app)
    with network.down():
        creating = app.start("call", name="createTable", given={"game": "KUMBHA", "seats": 2})
        revoke(first)
        app.start("signIn", way="backend", values=[token := backend_token()])
        app.until(token=token)
    assert refusal_of(creating).code == "UNAUTHENTICATED"
    assert app.call("myTables")["tables"] == []


def test_lost_replies_open_only_one_table(launch, sign_in, network):
    app = launch()
    me = sign_in(app)
    with network.dropping(2):
        table = app.call("createTable", game="KUMBHA", seats=2)["table"]
    assert me.query("{ myTables { tables { id } } }")["tables"] == [{"id": table["id"]}]


def test_lost_replies_make_only_one_tournament(launch, sign_in, network):
    app = launch()
    sign_in(app)
    with network.dropping(2):
        made = app.call("createTournament", table={"game": "KUMBHA", "seats": 2}, rounds=3)
    assert app.call("tournaments", filter={"mine": True})["tournaments"] == [made["tournament"]]
    report = app.call("tournamentStandings", tournamentId=made["tournament"]["id"])
    assert report["myStanding"]["rank"] == 1


def test_a_request_that_meets_silence_is_sent_again(launch, sign_in, network):
    app = launch(request=2000)
    me = sign_in(app)
    network.silence()
    assert app.call("me")["id"] == me.id


def test_refusals_carry_their_codes(game):
    given = {"game": "KUMBHA", "seats": 99}
    refusal = refusal_of(game.app.start("call", name="createTable", given=given))
    assert (refusal.code, refusal.field) == ("INVALID_INPUT", "seats")
    assert refusal_of(game.app.start("play", move="fly")).code in ("ILLEGAL_MOVE", "INVALID_INPUT")
    game.expect_caught_up()
    game.app.do("follow", tableId="nowhere")
    game.app.until(connection="closed", error="NOT_FOUND")


def test_a_cancelled_call_or_move_is_not_sent_later(game, network):
    count = game.move_count
    with network.down():
        given = {"tableId": game.id, "emote": "WOW"}
        for answer in (game.app.start("call", name="sendEmote", given=given), game.start_move()):
            game.app.do("cancel", command=answer.id)
            assert refusal_of(answer).code == "CANCELLED"
        version = game.other.table(game.id)["version"]
    game.expect_caught_up()
    assert (game.move_count, game.other.table(game.id)["version"]) == (count, version)


def test_events_come_once_and_in_order_through_cuts(game, network):
    for _ in range(3):
        game.play_elsewhere(1)
        network.cut()
        game.play_elsewhere(1)
        game.expect_caught_up()


def test_a_log_of_several_pages_comes_whole(launch, sign_in, guest, network):
    app = launch()
    game = Game(app, sign_in(app), guest("Bo"), game="CALABAZA")
    with network.down():
        while game.other.table(game.id)["version"] < 220:
            game.other.do("sendEmote", tableId=game.id, emote="WOW")
            game.play_elsewhere(4)
    game.expect_caught_up()


def test_a_silent_socket_is_replaced(launch, sign_in, guest, network):
    app = launch(quiet=300, answer=2000)
    game = Game(app, sign_in(app), guest("Bo"))
    network.silence()
    game.play_elsewhere(2)
    game.expect_caught_up()


def test_a_move_whose_reply_is_lost_is_played_once(game, network):
    count = game.move_count
    with network.dropping(3):
        game.start_move().result(PATIENCE_SECONDS)
    assert game.app.do("state")["table"]["moveCount"] == game.move_count == count + 1
    game.expect_caught_up()


def test_a_move_on_a_silent_socket_is_played_once_and_shown(launch, sign_in, guest, network):
    app = launch(move=200, request=2000)
    game = Game(app, sign_in(app), guest("Bo"))
    count = game.move_count
    network.silence()
    game.start_move().result(PATIENCE_SECONDS)
    assert app.do("state")["table"]["moveCount"] == game.move_count == count + 1
    game.expect_caught_up()


@pytest.mark.parametrize("is_cut_off", [False, True])
def test_an_answer_in_a_window_is_shown_though_it_raises_no_version(
    is_cut_off, launch, sign_in, guest, network
):
    app, raider = launch(), guest("Bo")
    players = [raider, sign_in(app), guest("Cy")]
    table_id = seat_all(players, "RAIDS", seed="scenario", raids={"windowMs": 60_000})
    raider.do("playMove", tableId=table_id, move="raid:3", moveNumber=1)
    app.do("follow", tableId=table_id)
    asked = app.until(connection="live")["table"]
    with network.dropping(3 * is_cut_off):
        app.do("play", move="pass")
    answered = app.do("state")["table"]
    assert (asked["isMyTurn"], answered["isMyTurn"]) == (True, False)
    assert (answered["version"], answered["myChoice"]["notation"]) == (asked["version"], "pass")


def test_a_move_is_pending_through_a_restart_however_often_it_is_tapped(game, node):
    count = game.move_count
    node.kill()
    try:
        game.app.until(connection="reconnecting")
        taps = [game.start_move(), game.start_move()]
        game.app.until(lambda state: state["pending"])
    finally:
        node.start()
    for tap in taps:
        tap.result(PATIENCE_SECONDS)
    assert game.move_count == count + 1
    game.expect_caught_up()


def test_a_restore_replaces_the_history_and_drops_a_move_made_in_it(game, node, store, network):
    restore, count = back_up(store), game.move_count
    game.other.do("sendEmote", tableId=game.id, emote="OOPS")
    game.expect_caught_up()
    with network.down():
        game.app.until(connection="reconnecting")
        move = game.start_move()
        node.kill()
        restore()
        node.start()
        for _ in range(2):
            game.other.do("sendEmote", tableId=game.id, emote="WOW")
    assert refusal_of(move).code == "VERSION_AHEAD"
    game.expect_caught_up(loads=2)
    assert game.move_count == count
    game.start_move().result(PATIENCE_SECONDS)


def test_the_clock_is_the_services(launch, sign_in, guest):
    app = launch(clock_skew_ms=3_600_000)
    game = Game(app, sign_in(app), guest("Bo"), turnSeconds=600)
    state = app.do("state")
    sent, later = state["table"], game.me.table(game.id, "serverTime")
    # However slow the replies, the app's time lies between these two readings of the service's.
    most, least = (
        (parse_instant(sent["turnDeadline"]) - parse_instant(each["serverTime"])) / 1000
        for each in (sent, later)
    )
    assert least - 1 <= state["secondsLeft"] <= most + 1
    app.until(lambda now: now["secondsLeft"] < state["secondsLeft"])


def test_my_tables_catch_up_with_what_ended_and_was_offered_meanwhile(
    launch, sign_in, guest, network
):
    app, bo = launch(), guest("Bo")
    me = sign_in(app)
    app.do("followMyTables")
    app.until(myTables=[])
    lasting, ended, offering = (seat_all([me, bo]) for _ in range(3))
    invitation = bo.create()["id"]
    bo.do("invitePlayers", tableId=invitation, playerIds=[me.id])
    app.until(lambda state: len(state["myTables"]) == 4, offered=[invitation])
    with network.down():
        for table_id in (ended, offering):
            bo.do("resign", tableId=table_id)
        bo.do("rematch", tableId=offering)
    app.until(
        lambda state: set(state["myTables"]) == {lasting, offering, invitation},
        offered=[invitation, offering],
    )


def start_search(app, **given):
    search = app.start("search", given={"game": "KUMBHA", **given})
    return search, app.until(lambda state: state["waitingAt"])["waitingAt"]


def test_a_search_ends_at_a_started_table_through_an_outage(launch, sign_in, guest, network):
    app = launch()
    sign_in(app)
    search, table_id = start_search(app)
    with network.down():
        guest("Bo").do("joinTable", tableId=table_id)
    assert search.result(PATIENCE_SECONDS) == table_id


def test_a_cancelled_search_gives_up_its_seat(launch, sign_in):
    app = launch()
    me = sign_in(app)
    search, table_id = start_search(app)
    app.do("cancel", command=search.id)
    assert refusal_of(search).code == "CANCELLED"
    assert me.table(table_id)["status"] == "ABANDONED"


def test_a_search_that_is_cancelled_too_late_keeps_its_game(launch, sign_in, guest, network):
    app = launch()
    me = sign_in(app)
    search, table_id = start_search(app)
    with network.down():
        guest("Bo").do("joinTable", tableId=table_id)
        app.do("cancel", command=search.id)
    assert search.result(PATIENCE_SECONDS) == table_id
    assert me.table(table_id)["status"] == "PLAYING"


def test_a_search_follows_the_player_to_another_table(launch, sign_in, guest, store):
    app, bo = launch(), guest("Bo")
    sign_in(app)
    store.command("HSET", keys.ratings("kumbha"), bo.id, codec.encode("rating", Rating(mu=26)))
    terms = {"rated": True, "turnSeconds": 60}
    search, own = start_search(app, waitForCloseRating=True, **terms)
    other = bo.do("quickMatch", game="KUMBHA", **terms)["id"]
    assert other != own
    # The node allows no gap between ratings, and the worker allows this one.
    with Worker(store.url, program=PROGRAM, **LONG_SEARCH):
        assert search.result(PATIENCE_SECONDS) == other

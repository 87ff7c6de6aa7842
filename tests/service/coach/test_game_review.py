"""Reviews and hints' reasons, as a client of real servers meets them."""

import re
from itertools import count

import pytest

from engine.registry import GAMES
from tests.service.coach.test_hints import hint_once_warm
from tests.service.test_secrecy import begin, seen, twin_deals
from tests.support.client import Client, FaultError, play, seat_all
from tests.support.processes import Node
from tests.support.redis_server import wait_until
from tests.support.rest import Rest

REVIEW = """query($id: ID!, $seat: Int, $first: Int! = 100, $after: String) {
    gameReview(tableId: $id, seat: $seat, first: $first, after: $after) {
        retryAfterSeconds error { code field }
        review {
            seat accuracy luck totalLoss exact decisionCount nextCursor
            turningPoints {
                firstMoveNumber lastMoveNumber winChanceBefore winChanceAfter byOwnChoice }
            decisions { moveNumber byBot grade winChance reason loss noise
                played { notation label } best { notation label } } } } }"""


def review_of(client, table_id, **more):
    def ask():
        return client.query(REVIEW, id=table_id, **more)

    wait_until(lambda: ask()["retryAfterSeconds"] is None, "the review", seconds=280)
    return ask()["review"]


def resigned_after(players, moves, game="KUMBHA", **given):
    table_id = play(players, seat_all(players, game, **given), moves=moves)["id"]
    players[0].do("resign", tableId=table_id)
    return table_id


def test_a_solo_game_is_reviewed_exactly_over_rest_and_graphql(guest, other_node):
    ana = guest().on(other_node)
    table = play([ana], seat_all([ana], "CALABAZA", seed="review"))
    path, rest = f"/tables/{table['id']}/review", Rest(ana)
    waiting = rest.request("GET", path)
    assert (waiting.status_code, waiting.content) == (202, b"")
    assert (waiting.headers["retry-after"], waiting.headers["cache-control"]) == ("2", "no-store")

    review = review_of(ana, table["id"])
    decisions, won = review["decisions"], len(table["result"]["winners"])
    assert review["exact"]
    assert {decision["noise"] for decision in decisions} == {0}
    assert review["totalLoss"] == pytest.approx(sum(decision["loss"] for decision in decisions))
    assert won == pytest.approx(0.2464 + review["luck"] - review["totalLoss"], abs=1e-4)
    assert 0 < review["accuracy"] < 100
    for decision in decisions:
        assert (decision["grade"] == "BEST") == (decision["best"] == decision["played"])
    # The first move of a solo game is a forced draw.
    assert decisions[0]["moveNumber"] > 1

    first = rest.get(path, first=2)
    rest_of_them = rest.get(path, after=first["nextCursor"])
    assert (first["accuracy"], rest_of_them["nextCursor"]) == (review["accuracy"], None)
    paged = [each["loss"] for page in (first, rest_of_them) for each in page["decisions"]]
    assert paged == [decision["loss"] for decision in decisions]
    assert len(paged) == review["decisionCount"] > 2
    assert ana.table(table["id"])["version"] == table["version"]


def test_any_seat_of_a_rated_game_is_reviewed_in_the_viewers_language(guest):
    ana, bo = players = [guest("Ana"), guest("Bo")]
    table_id = resigned_after(players, 4, rated=True)
    review = review_of(bo, table_id)
    assert (review["seat"], review["decisionCount"], review["exact"]) == (1, 2, False)
    assert review_of(ana, table_id, seat=1) == review_of(guest(), table_id, seat=1) == review
    in_spanish = review_of(bo.on(language="es"), table_id)
    for english, spanish in zip(review["decisions"], in_spanish["decisions"], strict=True):
        assert english["loss"] == spanish["loss"]
        assert english["best"]["label"] != spanish["best"]["label"]
        assert english["reason"] is None or english["reason"] != spanish["reason"]
        assert english["noise"] > 0


def twin_cats():
    """Two deals that look alike, in which seat 0 draws a wild cat and keeps it."""
    game, earlier = GAMES["calabaza"], {}
    for seed in map("secret seed {}".format, count()):
        start = begin(game, 2, seed)
        if (start.state.turn_seat, start.state.deck[0].kind) == (0, "cat"):
            other = earlier.setdefault(seen(game, start, 0), seed)
            if other != seed:
                return [(each, ["draw", "keep"]) for each in (other, seed)]
    raise AssertionError


@pytest.mark.parametrize("game", GAMES)
def test_games_that_look_the_same_get_the_same_review(guest, game):
    players, reviews = [guest("Ana"), guest("Bo")], []
    for seed, moves in twin_cats() if game == "calabaza" else twin_deals(GAMES[game], 2, 0):
        table_id = seat_all(players, game.upper(), seed=seed)
        for notation in moves:
            table = players[0].table(table_id)
            players[table["toAct"]].move(table, notation)
        players[1].do("resign", tableId=table_id)
        reviews.append(review_of(players[0], table_id))
    assert reviews[0] == reviews[1]
    assert reviews[0]["decisions"][0]["grade"]


def test_what_came_later_does_not_change_a_judgement(guest):
    players = [guest(), guest()]
    short, long = (
        review_of(players[0], resigned_after(players, moves, seed="hindsight"))["decisions"]
        for moves in (2, 6)
    )
    assert (len(short), len(long), short[0]) == (1, 3, long[0])


def test_a_game_with_no_decision_has_no_accuracy(guest):
    ana = guest()
    review = review_of(ana, resigned_after([ana, guest()], 0))
    assert (review["decisions"], review["accuracy"], review["luck"]) == ([], None, None)


def test_what_cannot_be_reviewed_is_refused(guest, spectator):
    ana, bo = players = [guest(), guest()]

    def error(client, table_id, **more):
        payload = client.query(REVIEW, id=table_id, **more)
        assert payload["review"] is payload["retryAfterSeconds"] is None
        return payload["error"]["code"], payload["error"]["field"]

    running = seat_all(players)
    assert error(ana, running) == error(bo, running, seat=0) == ("WRONG_STATUS", None)
    assert Rest(ana).problem("GET", f"/tables/{running}/review")["status"] == 409
    cancelled = ana.do("cancelTable", tableId=ana.create()["id"])["id"]
    assert error(ana, cancelled) == ("WRONG_STATUS", None)
    private = resigned_after(players, 0, visibility="PRIVATE")
    assert error(guest(), private, seat=0) == ("NOT_FOUND", "tableId")
    finished = resigned_after(players, 0)
    assert error(guest(), finished) == error(ana, finished, seat=2) == ("INVALID_INPUT", "seat")
    assert error(ana, finished, after="x") == ("INVALID_INPUT", "after")
    assert Rest(spectator).problem("GET", f"/tables/{finished}/review", seat=0)["status"] == 401


def test_only_starting_a_review_counts_against_the_rate(shared_redis, guest, http):
    players = [guest(), guest()]
    table_id = resigned_after(players, 0)
    with Node(shared_redis.url, bots=False, reviews_per_minute=1) as limited:
        ana = Client(limited, http, players[0].token)
        assert review_of(ana, table_id)["seat"] == 0
        with pytest.raises(FaultError) as fault:
            ana.query(REVIEW, id=table_id, seat=1)
        assert fault.value.code == "RATE_LIMITED"
        assert Rest(ana).problem("GET", f"/tables/{table_id}/review", seat=1)["status"] == 429
        assert review_of(ana, table_id)["seat"] == 0


def test_a_hint_says_why_and_labels_name_the_pyramid(guest):
    players = [guest(), guest()]
    table_id = seat_all(players, seed="reasons")
    for _ in range(20):
        mover = players[play(players, table_id, moves=1)["toAct"]]
        legal = mover.table(table_id, "legalMoves { notation label }")["legalMoves"]
        if lifts := [move for move in legal if move["notation"].startswith(("grab", "move"))]:
            break
    board = mover.table(table_id, "state { ... on KumbhaState { board { x y color size } } }")
    at = {f"{p['x']},{p['y']}": f"{p['size']} {p['color']}" for p in board["state"]["board"]}
    assert lifts
    for move in lifts:
        assert f" the {at[move['notation'].split(':')[1]].lower()} at " in move["label"]

    hint_once_warm(mover, table_id)
    english, spanish = (
        Rest(mover.on(language=language)).get(f"/tables/{table_id}/hint", first=10)
        for language in ("en", "es")
    )
    pairs = zip(english["suggestions"], spanish["suggestions"], strict=True)
    reasons = [(one["reason"], other["reason"]) for one, other in pairs if one["reason"]]
    assert reasons
    for one, other in reasons:
        assert re.fullmatch(r"[A-Z].+\.", one)
        assert one != other

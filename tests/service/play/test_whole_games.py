import hashlib
import re

import pytest

from tests.support.client import play, seat_all


def with_sacks_closed(events):
    """The events as they read during play, when no text names what is in a sack."""
    closed = []
    for event in events:
        text = re.sub(r"(?<=hides )an? \w+ pumpkin", "a pumpkin", event["text"])
        text = re.sub(r"(?<=looks into the sack) and finds an? \w+ pumpkin", "", text)
        closed.append(event | {"text": text})
    return closed


@pytest.mark.parametrize(
    ("game", "bots"),
    [
        ("KUMBHA", ["HARD"]),
        ("KUMBHA", ["RANDOM", "EASY", "MEDIUM", "RANDOM"]),
        ("CALABAZA", []),
        ("CALABAZA", ["MEDIUM"]),
        ("CALABAZA", ["RANDOM", "EASY", "HARD"]),
    ],
)
def test_a_guest_plays_to_the_end_while_a_subscription_streams_it(guest, game, bots):
    ana = guest()
    table_id = seat_all([ana], game, bots=bots, seed="whole game")
    with ana.follow(table_id, after=0) as updates:
        table = play([ana], table_id)
        updates.until(lambda u: u["events"] and u["events"][-1]["version"] == table["version"])

    assert table["status"] == "FINISHED"
    assert hashlib.sha256(table["seed"].encode()).hexdigest() == table["seedHash"]
    assert with_sacks_closed(updates.events) == with_sacks_closed(ana.events(table_id))
    assert [event["version"] for event in updates.events] == list(range(1, table["version"] + 1))
    moves = [e["moveNumber"] for e in updates.events if e["__typename"] == "MovePlayedEvent"]
    assert moves == list(range(1, table["moveCount"] + 1))
    assert updates.events[-1]["text"] == table["result"]["text"]


def test_bots_play_a_whole_game_with_no_client_connected(guest):
    host = guest()
    table = host.create("KUMBHA", 2, bots=["MEDIUM", "EASY"], seed="alone", botSeed="alone")
    assert (table["mySeat"], table["isHost"]) == (None, True)
    assert host.wait_for(table["id"], lambda t: t["result"])["result"]["winners"]


def test_the_same_seed_and_moves_give_the_same_game(guest):
    players = [guest("Ana"), guest("Bo")]
    logs = []
    for seed in ("one", "one", "two"):
        table_id = seat_all(players, "CALABAZA", seed=seed)
        assert play(players, table_id, moves=20)["seeded"]
        logs.append(players[0].events(table_id))
    assert logs[0] == logs[1] != logs[2]

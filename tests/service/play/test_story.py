"""The story of a game, as a client of real servers reads it."""

from itertools import count

import pytest

from tests.support.client import seat_all
from tests.support.playthroughs import move_of, playthrough, setup_named
from tests.support.positions import started
from tests.support.rest import Rest

IDLE_ALARM = "The alarm does nothing: Ana has no pumpkin of the shield's type face up."


def test_an_idle_alarm_says_so_wherever_a_page_or_a_stream_begins(guest, other_node):
    ana = guest("Ana")
    seed = next(s for s in count() if started("calabaza", 1, s).state.deck[0].kind == "alarm")
    table = ana.create("CALABAZA", 1, seed=str(seed))
    table_id = table["id"]
    with ana.follow(table_id) as here, ana.on(other_node).follow(table_id) as there:
        for updates in (here, there):
            updates.next()
        last = ana.move(table, "draw")["version"]
        for updates in (here, there):
            assert (
                updates.until(lambda update: update["events"])["events"][-1]["text"] == IDLE_ALARM
            )
    with ana.follow(table_id, after=last - 1) as resumed:
        assert [event["text"] for event in resumed.next()["events"]] == [IDLE_ALARM]
    page = ana.table(table_id, f"events(afterVersion: {last - 1}) {{ version text }}")
    assert page["events"] == [{"version": last, "text": IDLE_ALARM}]
    (event,) = ana.on(language="es").table(table_id, "recentEvents(last: 1) { text }")[
        "recentEvents"
    ]
    assert event["text"].startswith("La alarma no hace nada")


def test_a_log_without_repeats_tells_a_placing_once(guest):
    players = [guest("Ana"), guest("Bo")]
    table_id = seat_all(players, seed="first")
    table = players[0].table(table_id)
    placing = next(m["notation"] for m in table["legalMoves"] if m["notation"].startswith("place"))
    players[0].move(table, placing)
    events = Rest(players[0]).get(f"/tables/{table_id}/events")["events"]
    assert [(each["typename"], each["repeats"]) for each in events if each["moveNumber"]] == [
        ("MovePlayedEvent", True),
        ("KumbhaPlacedEvent", False),
        ("KumbhaDrewEvent", False),
    ]
    assert not any(each["repeats"] for each in events if not each["moveNumber"])


@pytest.mark.parametrize(
    ("language", "story"), [("en", "Bo resigned. Ana wins."), ("es", "Bo se rindió. Gana Ana.")]
)
def test_a_resignation_has_a_story(guest, language, story):
    ana, bo = guest("Ana"), guest("Bo")
    table_id = bo.do("resign", tableId=seat_all([ana, bo]))["id"]
    assert Rest(ana.on(language=language)).get(f"/tables/{table_id}")["result"]["story"] == story


def test_the_stored_story_names_the_last_card_and_follows_a_new_name(guest):
    ana = guest("Ana")
    solo = setup_named("calabaza-1-usual")
    seed = next(s for s in map(str, count()) if playthrough(solo, s)[-1].state.result.winners)
    table = ana.create("CALABAZA", 1, seed=seed)
    for step in playthrough(solo, seed)[1:]:
        table = ana.move(table, move_of(step).notation)
    table_id = table["id"]
    Rest(ana).call("PATCH", "/me", {"name": "Ana {0}"})
    story = ana.table(table_id, "result { story }")["result"]["story"]
    kept = [event["text"] for event in ana.events(table_id) if " keeps " in event["text"]][-1]
    assert "Ana {0} " in story
    assert story.endswith(f"{kept.partition(' keeps ')[2][:-1]}, which completed the set.")

from tests.support.rest import Rest

# A clock of its own keeps other tests' players away.
WISH = {"game": "CALABAZA", "turnSeconds": 4321}


def test_only_players_who_ask_for_the_same_options_meet(guest):
    open_sacks = {"calabaza": {"openSacks": True}}
    first = guest().do("quickMatch", **WISH, **open_sacks)
    second = Rest(guest()).post("/quick-match", WISH | open_sacks)
    assert (second["id"], second["options"]["openSacks"]) == (first["id"], True)
    waiting = guest().do("quickMatch", **WISH, **open_sacks)
    assert guest().do("quickMatch", **WISH)["id"] != waiting["id"]


def test_a_usual_value_is_the_same_given_or_left_out(guest):
    wish = WISH | {"turnSeconds": 4322}
    first = Rest(guest()).post("/quick-match", wish)
    deck = {"alarms": first["options"]["deck"]["alarms"]}
    assert guest().do("quickMatch", **wish, calabaza={"deck": deck})["id"] == first["id"]


def test_options_are_checked_as_at_any_table(guest):
    ana = guest()
    wrong = ana.refusal("quickMatch", **WISH, calabaza={"deck": {"alarms": 11}})
    assert wrong["field"] == "calabaza.deck.alarms"
    assert ana.refusal("quickMatch", game="KUMBHA", calabaza={})["field"] == "calabaza"

"""What a table and its invitation say of options that are not the usual ones."""

import pytest

INVITATION = "query($code: String!) { invitation(inviteCode: $code) { unusualOptions } }"


@pytest.mark.parametrize(
    ("game", "seats", "options", "texts"),
    [
        ("CALABAZA", 2, None, []),
        ("CALABAZA", 2, {"deck": {"alarms": 3}}, []),
        ("CALABAZA", 4, {"deck": {"alarms": 3}}, ["Alarms: 3"]),
        ("CALABAZA", 2, {"openSacks": True, "deck": {"cats": 0}}, ["Open sacks", "Wild cats: 0"]),
        ("CALABAZA", 1, {"openSacks": True}, []),
        ("KUMBHA", 2, {"palette": "RAINBOW"}, []),
    ],
)
def test_only_what_differs_at_this_many_seats_is_listed(guest, game, seats, options, texts):
    ana = guest()
    table = ana.create(game, seats, **{game.lower(): options})
    assert ana.table(table["id"], "unusualOptions")["unusualOptions"] == texts


def test_an_invitation_and_rest_name_a_choice_in_the_viewers_language(guest, node, http):
    ana = guest().on(language="es")
    table = ana.create(kumbha={"palette": "XENO"})
    games = ana.query("{ games { kind options { label choices { value label } } } }")
    (palette,) = next(game["options"] for game in games if game["kind"] == "KUMBHA")
    xeno = next(choice["label"] for choice in palette["choices"] if choice["value"] == "XENO")
    expected = [f"{palette['label']}: {xeno}"]

    assert ana.query(INVITATION, code=table["inviteCode"])["unusualOptions"] == expected
    reply = http.get(f"{node.url}/v1/tables/{table['id']}", headers=ana.headers)
    assert reply.json()["unusualOptions"] == expected

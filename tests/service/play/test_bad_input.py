import pytest

from tests.support.client import Client, FaultError

UNKNOWN_IDS = ["", "nope", "t_" + "a" * 24, "{0}:work:due", "x" * 5000]
TABLE_MUTATIONS = {
    "joinTable": {},
    "startTable": {},
    "cancelTable": {},
    "leaveTable": {},
    "resign": {},
    "rematch": {},
    "reclaimSeat": {},
    "addBot": {},
    "removeBot": {"seat": 0},
    "sendEmote": {"emote": "HELLO"},
    "playMove": {"move": "draw", "moveNumber": 1},
}


@pytest.mark.parametrize(
    ("given", "field", "words"),
    [
        ({"seats": 1}, "seats", "2 to 5"),
        ({"seats": 6}, "seats", "2 to 5"),
        ({"game": "CALABAZA", "seats": 0}, "seats", "1 to 5"),
        ({"seats": 2**31 - 1}, "seats", "2 to 5"),
        ({"bots": ["EASY"] * 3}, "bots", "3 bots"),
        ({"calabaza": {}}, "calabaza", "Calabaza"),
        ({"game": "CALABAZA", "kumbha": {}}, "kumbha", "Kumbha"),
        ({"game": "CALABAZA", "calabaza": {"adventurer": "APPLE"}}, "calabaza.adventurer", "solo"),
        (
            {"game": "CALABAZA", "seats": 1, "calabaza": {"deck": {"cats": 1}}},
            "calabaza.deck",
            "solo",
        ),
        (
            {"game": "CALABAZA", "calabaza": {"deck": {"pumpkinsPerType": 0}}},
            "calabaza.deck.pumpkinsPerType",
            "1 to 10",
        ),
        ({"botDelayMs": -1}, "botDelayMs", "0 to 60000"),
        ({"fillAfterSeconds": -1}, "fillAfterSeconds", "-1"),
        ({"turnSeconds": 9}, "turnSeconds", "from 10"),
        ({"seed": ""}, "seed", "empty"),
        ({"seed": "s" * 201}, "seed", "200"),
        ({"requestId": "a\0b"}, "requestId", "control"),
        ({"rated": True, "seed": "s"}, "rated", "seed"),
        ({"rated": True, "bots": ["EASY"]}, "rated", "two people"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(guest, given, field, words):
    ana = guest()
    error = ana.refusal("createTable", **({"game": "KUMBHA", "seats": 2} | given))
    assert (error["code"], error["field"]) == ("INVALID_INPUT", field)
    assert words in error["message"]
    assert ana.query("{ myTables { tables { id } } }")["tables"] == []


@pytest.mark.parametrize("mutation", TABLE_MUTATIONS)
def test_an_unknown_table_is_not_found(guest, mutation):
    ana = guest()
    for table_id in UNKNOWN_IDS:
        error = ana.refusal(mutation, tableId=table_id, **TABLE_MUTATIONS[mutation])
        assert (error["code"], error["field"]) == ("NOT_FOUND", "tableId")
        assert ana.table(table_id) is None


@pytest.mark.parametrize("mutation", TABLE_MUTATIONS)
def test_a_private_table_is_as_unknown_to_a_stranger(guest, mutation):
    table_id, stranger = guest().create(visibility="PRIVATE")["id"], guest()
    extra = TABLE_MUTATIONS[mutation]
    assert stranger.mutate(mutation, tableId=table_id, **extra) == stranger.mutate(
        mutation, tableId=UNKNOWN_IDS[2], **extra
    )


@pytest.mark.parametrize("mutation", TABLE_MUTATIONS)
def test_changing_a_table_needs_a_valid_token(guest, node, http, mutation):
    ana = guest()
    table_id = ana.create()["id"]
    for token in (None, "junk", ana.token[:-4] + "AAAA"):
        with pytest.raises(FaultError) as fault:
            Client(node, http, token).mutate(
                mutation, tableId=table_id, **TABLE_MUTATIONS[mutation]
            )
        assert fault.value.code == "UNAUTHENTICATED"


def test_joining_needs_an_id_or_a_code(guest):
    assert guest().refusal("joinTable")["code"] == "INVALID_INPUT"


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("lobby(first: 101) { nextCursor }", "first"),
        ("lobby(first: -1) { nextCursor }", "first"),
        ('lobby(after: "x") { nextCursor }', "after"),
        ("lobby(filter: {status: FINISHED}) { nextCursor }", "status"),
        ('myTables(after: "²") { nextCursor }', "after"),
        ('leaderboard(game: KUMBHA, after: "-1") { nextCursor }', "after"),
        ('table(id: "ID") { events(first: 1001) { version } }', "first"),
        ('table(id: "ID") { events(afterVersion: -1) { version } }', "afterVersion"),
        ('table(id: "ID") { recentEvents(last: -1) { version } }', "last"),
    ],
)
def test_a_bad_page_is_refused_with_its_field(guest, query, field):
    ana = guest()
    with pytest.raises(FaultError) as fault:
        ana.query(f"{{ {query.replace('ID', ana.create()['id'])} }}")
    assert (fault.value.code, fault.value.extensions["field"]) == ("INVALID_INPUT", field)

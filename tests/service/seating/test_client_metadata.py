import pytest

from tests.support.rest import Rest

THEME = '{"theme": "otoño"}\n'


def metadata(client, table):
    return client.table(table["id"], "clientMetadata")["clientMetadata"]


def test_its_players_read_it_and_a_rematch_keeps_it_until_its_author_is_erased(guest, spectator):
    ana, bo = guest(), guest()
    table = ana.create(clientMetadata=THEME)
    assert [metadata(each, table) for each in (ana, bo, spectator)] == [THEME, None, None]
    bo.do("joinTable", tableId=table["id"])
    bo.do("resign", tableId=table["id"])
    rematch = bo.do("rematch", tableId=table["id"])
    ana.do("rematch", tableId=table["id"])
    assert Rest(bo).get(f"/tables/{rematch['id']}")["clientMetadata"] == THEME
    assert Rest(ana).request("DELETE", "/me").is_success
    assert [metadata(bo, each) for each in (table, rematch)] == [None, None]


@pytest.mark.parametrize("text", ["ñ" * 513, "\ud800"], ids=["long", "not Unicode"])
def test_what_cannot_be_stored_is_refused(guest, text):
    body = {"game": "KUMBHA", "seats": 2, "clientMetadata": text}
    assert guest().refusal("createTable", **body)["field"] == "clientMetadata"

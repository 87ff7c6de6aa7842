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


def test_its_limit_is_in_bytes(guest):
    ana, body = guest(), {"game": "KUMBHA", "seats": 2}
    assert metadata(ana, ana.create(clientMetadata="ñ" * 512)) == "ñ" * 512
    assert ana.refusal("createTable", **body, clientMetadata="ñ" * 513)["field"] == "clientMetadata"

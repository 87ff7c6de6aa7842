from service.actions.seating import my_tables
from tests.support.client import seat_all
from tests.support.in_process import open_table, signed_in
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


def test_a_practice_table_has_it_only_for_its_author(guest):
    ana, bo, stranger = guest(), guest(), guest()
    table_id = seat_all([ana, bo], clientMetadata=THEME)
    ana.do("resign", tableId=table_id)
    practice = {"tableId": table_id, "afterMove": 0, "seat": 0}
    kept = [metadata(each, each.do("practiceFrom", **practice)) for each in (ana, bo, stranger)]
    assert kept == [THEME, None, None]


def test_erasure_reaches_a_rematch_that_its_author_was_not_told_of(guest):
    ana, bo = guest(), guest()
    table_id = seat_all([ana, bo], clientMetadata=THEME)
    ana.do("resign", tableId=table_id)
    assert ana.mutate("blockPlayer", "", playerId=bo.id)["error"] is None
    rematch = bo.do("rematch", tableId=table_id)
    bo.do("startTable", tableId=rematch["id"])
    assert metadata(bo, rematch) == THEME
    assert Rest(ana).request("DELETE", "/me").is_success
    assert metadata(bo, rematch) is None


async def test_export_and_erasure_reach_a_table_that_its_author_left(service, monkeypatch):
    monkeypatch.setattr(my_tables, "DANGLING_MS", -60_000)
    ana, bo = await signed_in(service), await signed_in(service)
    table = await open_table(ana, seats=3, client_metadata=THEME)
    await bo.actions.seating.joining.join_table(bo, table.id, None)
    await ana.actions.play.playing.leave_table(ana, table.id)
    listed = await ana.actions.seating.my_tables.browse(ana, my_tables.MyTablesFilter(), 10, None)
    assert listed.items == []

    (exported,) = (await ana.actions.players.exports.export_my_data(ana, 10, None)).tables
    assert (exported.client_metadata, exported.has_left) == (THEME, True)
    await ana.actions.players.profiles.delete_my_data(ana)
    assert (await service.tables.load(table.id)).table.setup.client_metadata is None

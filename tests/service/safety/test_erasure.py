from contextlib import suppress

import msgspec
import pytest
from msgspec.structs import replace

from service.model.errors import ServiceError
from service.model.safety.reports import ReportReason
from service.store import keys
from tests.support.client import seat_all
from tests.support.in_process import open_table, signed_in
from tests.support.invitations import awaited, block, done, finished, invite


async def keys_that_hold(service, text):
    """Every key that has the text in its name or its contents."""
    call, found = service.connection.call, []
    readers = {b"hash": ["HGETALL"], b"zset": ["ZRANGE", 0, -1], b"list": ["LRANGE", 0, -1]}
    for key in await call("KEYS", "sm:*"):
        command, *arguments = readers.get(await call("TYPE", key), ["DUMP"])
        if text in repr((key, await call(command, key, *arguments))):
            found.append(key)
    return found


async def test_export_and_erasure_reach_all_that_other_players_hold(guest, service):
    ana, bo, cy, di = guest("Anastasia Q"), guest("Bo"), guest("Cy"), guest("Di")
    old = finished(ana, bo)
    await service.opponents.note_game((await service.tables.load(old)).table)
    aborted = seat_all([ana, bo])
    ana.do("abortGame", tableId=aborted)
    block(ana, cy)
    block(di, ana)
    done(ana, "reportPlayer", playerId=cy.id, reason="STALLING")
    done(di, "reportPlayer", playerId=ana.id, reason="CHEATING")
    rematch, cancelled, silent = (
        bo.do("rematch", tableId=old)["id"],
        invite(bo, ana),
        invite(cy, ana),
    )
    bo.do("cancelTable", tableId=cancelled)

    export = await service.actions.players.exports.export_player(ana.id, 100, None)
    others = {
        kind: [each["playerId"] for each in export.data[kind]]
        for kind in ("blocks", "reports", "recentOpponents")
    }
    assert others == {"blocks": [cy.id], "reports": [cy.id], "recentOpponents": [bo.id]}
    assert [each["tableId"] for each in export.data["aborts"]] == [aborted]
    assert {table.id for table in export.tables if table.is_awaited} == {rematch, cancelled}
    assert di.id.encode() not in msgspec.json.encode(export)

    ana.mutate("rename", "", name="Anastasia Z")
    assert all("Anastasia Z" in awaited(bo, each) for each in (rematch, cancelled, silent))
    assert ana.query("mutation { deleteMyData { done } }")["done"]
    assert await keys_that_hold(service, "Anastasia") == []
    left = await keys_that_hold(service, ana.id)
    assert [
        key for key in left if key.startswith((b"sm:player", b"sm:{reports")) or b":table:" in key
    ] == []


def erase_before(service, monkeypatch, player, key):
    """Has the player erased, from start to end, just before the first script that names the key."""
    run = service.connection.run

    async def overtaken(script, script_keys, arguments):
        if key in script_keys:
            monkeypatch.setattr(service.connection, "run", run)
            assert await service.actions.players.profiles.erase_player(player.id)
        return await run(script, script_keys, arguments)

    monkeypatch.setattr(service.connection, "run", overtaken)


async def is_listed(service, player):
    held = await keys_that_hold(service, player.id)
    return any(key.startswith((b"sm:player", b"sm:{reports")) for key in held)


@pytest.mark.parametrize("erased", [0, 1])
@pytest.mark.parametrize("change", ["report", "block", "opponents"])
async def test_what_an_erasure_overtakes_does_not_name_the_player(
    service, monkeypatch, change, erased
):
    callers = [await signed_in(service, "Ana"), await signed_in(service, "Bo")]
    ana, bo = players = [await caller.account() for caller in callers]
    gone, actions = players[erased], service.actions
    if change == "report":
        key = keys.reports("open")
        call = actions.safety.reporting.report_player(callers[0], bo.id, ReportReason.OTHER, None)
    elif change == "block":
        key, call = (
            f"{keys.player(ana.id)}:blocks",
            actions.safety.contacts.block(callers[0], bo.id),
        )
    else:
        table = await open_table(callers[0])
        table = (await actions.seating.joining.take_seat(bo, table.id)).table
        key = f"{keys.player(bo.id)}:opponents"
        call = service.opponents.note_game(replace(table, ended_at=service.clock.now()))

    erase_before(service, monkeypatch, gone, key)
    with suppress(ServiceError):
        await call
    assert await service.players.find(gone.id) is None
    assert not await is_listed(service, gone)

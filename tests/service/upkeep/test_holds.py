"""Blocks and open reports outlast the erasure of a player who has an identity."""

import pytest

from service.actions.bundle import ApiCaller
from service.model.players.identity import Identity
from service.model.safety.reports import ReportReason
from tests.support.in_process import signed_in

IDENTITY = Identity("https://id.example", "rude")


async def sign_in(service, name):
    token, person = await service.actions.players.identities.sign_in(IDENTITY, name)
    return ApiCaller(service.actions, token, None, "test"), person.id


@pytest.fixture
async def scene(quiet):
    """Ana has blocked an account and reported it twice. One report is closed."""
    ana, (rude, rude_id) = await signed_in(quiet), await sign_in(quiet, "Rudolph")
    safety = quiet.actions.safety
    await safety.contacts.block(ana, rude_id)
    for reason in (ReportReason.HARASSMENT, ReportReason.OTHER):
        report = await safety.reporting.report_player(ana, rude_id, reason, None)
    await quiet.reports.close(report.id)
    return ana, rude, rude_id


async def blocked_by(caller):
    page = await caller.actions.safety.contacts.blocked(caller, 10, None)
    return [contact.person.id for contact in page.items]


async def open_reports(service):
    page = await service.reports.page(10, None)
    return [(each.player_id, each.player_name) for each in page.items]


async def test_they_follow_the_identity_through_each_erasure_with_no_name(quiet, scene):
    ana, rude, rude_id = scene
    for name in ("Second", "Third"):
        await quiet.actions.players.profiles.delete_my_data(rude)
        assert await open_reports(quiet) == [(rude_id, "")]
        assert (await quiet.reports.page(10, None, closed=True)).items == []
        assert await blocked_by(ana) == []
        rude, rude_id = await sign_in(quiet, name)
        assert await open_reports(quiet) == [(rude_id, "")]
        assert await blocked_by(ana) == [rude_id]

    await quiet.actions.safety.contacts.unblock(ana, rude_id)
    await sign_in(quiet, "Third")
    assert await blocked_by(ana) == []


async def test_they_follow_an_identity_that_a_guest_attaches(quiet, scene):
    ana, rude, _ = scene
    await quiet.actions.players.profiles.delete_my_data(rude)
    heir = await (await signed_in(quiet, "Second")).account()
    await quiet.actions.players.identities.attach(heir.id, IDENTITY)
    assert (await blocked_by(ana), await open_reports(quiet)) == ([heir.id], [(heir.id, "")])


async def test_detaching_the_identity_first_is_no_escape(quiet, scene):
    ana, rude, rude_id = scene
    (attached,) = await quiet.identities.of_player(rude_id)
    await quiet.actions.players.accounts.detach_identity(rude, attached.id)
    await quiet.actions.players.profiles.erase_player(rude_id)
    _, heir_id = await sign_in(quiet, "Second")
    assert (await blocked_by(ana), await open_reports(quiet)) == ([heir_id], [(heir_id, "")])


async def test_nothing_is_held_of_a_player_in_good_standing(quiet, deployment):
    caller, _ = await sign_in(quiet, "Good")
    await quiet.actions.players.profiles.delete_my_data(caller)
    left = [key for server in deployment.servers for key in server.command("KEYS", "*")]
    assert left == [b"sm:erasures"]


async def test_a_blockers_own_erasure_reaches_what_is_held(quiet, scene):
    ana, rude, rude_id = scene
    for caller in (rude, ana):
        await quiet.actions.players.profiles.delete_my_data(caller)
    assert not await quiet.connection.call("EXISTS", f"sm:player:{{{rude_id}}}:held-blocks")
    assert [each.reporter_id for each in (await quiet.reports.page(10, None)).items] == [None]

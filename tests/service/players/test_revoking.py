"""A revoked device stays out, and an identity can be detached."""

import pytest

from service.actions.bundle import ApiCaller
from service.model.errors import ServiceError
from service.model.ids import device_id_of
from service.model.players.identity import BACKEND_ISSUER, Identity
from service.store import keys
from tests.support.in_process import signed_in

MINE, THIEFS = (Identity("https://id.example", subject) for subject in ("mine", "thief's"))


def device(quiet, token=None):
    return ApiCaller(quiet.actions, token, None, "test")


async def code_of(maker):
    return (await maker.actions.players.signing_in.create_link_code(maker)).code


async def linked(quiet, code, request_id=None):
    signing_in = quiet.actions.players.signing_in
    return device(quiet, (await signing_in.with_link_code(device(quiet), code, request_id)).token)


async def by_identity(quiet, identity):
    return device(quiet, (await quiet.actions.players.identities.sign_in(identity, "New")).token)


async def attach(caller, identity):
    player_id = (await caller.account()).id
    await caller.actions.players.identities.attach(player_id, identity, caller.token)


async def revoke(caller, other):
    await caller.actions.players.accounts.revoke_device(caller, device_id_of(other.token))


async def player_of(quiet, caller):
    account = await quiet.players.authenticate(caller.token)
    return account and account.id


async def test_no_link_code_lets_a_revoked_device_back_in(quiet):
    ana = await signed_in(quiet)
    used = await code_of(ana)
    lost = await linked(quiet, used, "request")
    accomplice = await linked(quiet, await code_of(lost))
    own, kept_back, hidden = [await code_of(each) for each in (ana, lost, accomplice)]
    await quiet.actions.players.signing_in.sign_out(accomplice)

    await revoke(ana, lost)
    for code in (kept_back, used, hidden):
        with pytest.raises(ServiceError, match="no_such_link_code"):
            await linked(quiet, code, "request")
    # Its request was authenticated before the revocation.
    for late in (code_of(lost), attach(lost, THIEFS)):
        with pytest.raises(ServiceError, match="UNAUTHENTICATED"):
            await late
    assert await player_of(quiet, await linked(quiet, own)) == await player_of(quiet, ana)


async def test_a_code_outlasts_its_makers_signing_out(quiet):
    old_phone = await signed_in(quiet)
    player_id, code = await player_of(quiet, old_phone), await code_of(old_phone)
    await quiet.actions.players.signing_in.sign_out(old_phone)
    assert await player_of(quiet, await linked(quiet, code)) == player_id


async def test_revoking_undoes_what_a_device_attached_but_not_the_askers_way_in(quiet):
    lost = await signed_in(quiet)
    player_id = await player_of(quiet, lost)
    await attach(lost, MINE)
    await attach(lost, THIEFS)
    new_phone, thiefs_own = await by_identity(quiet, MINE), await by_identity(quiet, THIEFS)
    further = Identity("https://id.example", "further")
    await attach(thiefs_own, further)

    await revoke(new_phone, lost)
    assert [await player_of(quiet, each) for each in (lost, thiefs_own)] == [None, None]
    for identity in (THIEFS, further):
        assert not await quiet.connection.call("EXISTS", keys.identity(identity.digest))
        assert await player_of(quiet, await by_identity(quiet, identity)) != player_id
    assert await player_of(quiet, await by_identity(quiet, MINE)) == player_id


async def test_a_device_that_revokes_itself_loses_no_account(quiet):
    ana = await signed_in(quiet)
    player_id = await player_of(quiet, ana)
    await attach(ana, MINE)
    await revoke(ana, ana)
    assert await player_of(quiet, ana) is None
    assert await player_of(quiet, await by_identity(quiet, MINE)) == player_id


async def test_detaching_signs_out_the_identitys_other_devices_and_leaves_a_guest(quiet):
    first, second = await by_identity(quiet, MINE), await by_identity(quiet, MINE)
    accounts, player_id = quiet.actions.players.accounts, await player_of(quiet, first)
    (listed,) = await quiet.identities.of_player(player_id)
    await accounts.detach_identity(await signed_in(quiet), listed.id)
    await accounts.detach_identity(second, "")
    assert await player_of(quiet, first) == player_id

    for _ in range(2):
        await accounts.detach_identity(second, listed.id)
    assert await player_of(quiet, first) is None
    assert not (await second.account()).has_identity
    assert not (await quiet.players.find_account(player_id)).has_identity
    assert await quiet.actions.players.identities.find(MINE) is None
    await attach(second, MINE)
    assert await player_of(quiet, await by_identity(quiet, MINE)) == player_id


async def test_the_backends_identity_cannot_be_detached(quiet):
    user = await by_identity(quiet, Identity(BACKEND_ISSUER, "1"))
    (listed,) = await quiet.identities.of_player(await player_of(quiet, user))
    with pytest.raises(ServiceError, match="backend_identity"):
        await quiet.actions.players.accounts.detach_identity(user, listed.id)

"""One player for each identity, whatever races, on one Redis and on a Cluster."""

import asyncio
import secrets

import pytest

from service.model.errors import ServiceError
from service.model.players.identity import BACKEND_ISSUER, MAX_IDENTITIES, Identity
from service.store import keys
from tests.support.in_process import signed_in


def new_identity():
    return Identity(BACKEND_ISSUER, secrets.token_hex())


async def test_first_sign_ins_that_race_make_one_player(quiet):
    identity, identities = new_identity(), quiet.actions.players.identities
    racers = await asyncio.gather(*(identities.sign_in(identity, f"A{n}") for n in range(12)))
    assert len({each.person for each in racers}) == 1
    for each in racers:
        account = await quiet.players.authenticate(each.token)
        assert account.person == each.person
        assert account.has_identity
    assert await identities.find(identity) == racers[0].person


async def test_an_erased_players_identity_starts_afresh(quiet):
    identity, actions = new_identity(), quiet.actions
    _, first = await actions.players.identities.sign_in(identity, "Ana")
    assert (await actions.players.profiles.rename_player(first.id, "Eva")).name == "Eva"
    assert (await actions.players.exports.export_player(first.id, 10, None)).player.name == "Eva"
    assert await actions.players.profiles.erase_player(first.id)
    assert not await quiet.connection.call("EXISTS", keys.identity(identity.digest))
    assert not await actions.players.profiles.erase_player(first.id)
    with pytest.raises(ServiceError, match="NOT_FOUND"):
        await actions.players.profiles.rename_player(first.id, "Eva")
    assert (await actions.players.identities.sign_in(identity, "Ana")).person.id != first.id


async def test_an_attachment_and_a_first_sign_in_that_race_agree_on_one_player(quiet):
    identities = quiet.actions.players.identities
    for _ in range(10):
        identity = new_identity()
        guests = [(await (await signed_in(quiet)).account()).id for _ in range(3)]
        *outcomes, first = await asyncio.gather(
            *(identities.attach(guest, identity) for guest in guests),
            identities.sign_in(identity, "Ana"),
            return_exceptions=True,
        )
        for guest, outcome in zip(guests, outcomes, strict=True):
            is_owner = guest == first.person.id
            assert (outcome and outcome.key) == (None if is_owner else "accounts.identity_taken")
            assert (await quiet.players.find_account(guest)).has_identity == is_owner


async def test_a_player_has_a_bounded_number_of_identities(quiet):
    identities, first = quiet.actions.players.identities, new_identity()
    _, person = await identities.sign_in(first, "Ana")
    for _ in range(MAX_IDENTITIES - 1):
        await identities.attach(person.id, new_identity())
    await identities.attach(person.id, first)
    with pytest.raises(ServiceError, match="LIMIT_REACHED"):
        await identities.attach(person.id, new_identity())
    assert len(await identities.of_player(person.id)) == MAX_IDENTITIES

"""Signing in with the ID tokens of a real OpenID provider, on a node that uses a Cluster."""

import asyncio
import json
import secrets
import time
from functools import partial

import jwt
import pytest

from service.model.errors import ServiceError
from service.model.players.oidc import OidcProvider
from service.runtime import provider_keys
from service.runtime.id_tokens import IdTokens
from service.store import keys
from tests.support.backstage import all_at_once
from tests.support.client import Client, play, seat_all
from tests.support.oidc import Provider, new_key
from tests.support.processes import Node
from tests.support.redis_server import free_port
from tests.support.redis_topologies import cluster
from tests.support.rest import Rest

SILENT_ISSUER = f"http://127.0.0.1:{free_port()}"


@pytest.fixture(scope="module")
def provider():
    with Provider() as running:
        yield running


@pytest.fixture(scope="module")
def shards():
    with cluster() as deployment:
        yield deployment


@pytest.fixture(scope="module")
def node(provider, shards):
    providers = json.dumps(
        [
            provider.setting | {"name_claim": "given_name"},
            {"issuer": SILENT_ISSUER, "audiences": ["our-app"]},
        ]
    )
    with Node(shards.url, **shards.settings, oidc_providers=providers, rate_limits=False) as up:
        yield up


@pytest.fixture
def user():
    """A new login at the provider, whose name is the part before the plus."""
    return f"Zoë+{secrets.token_hex(4)}"


def sign_in(spectator, id_token, **more):
    signed_in = Rest(spectator).post("/id-tokens", {"idToken": id_token, **more})
    client = Client(spectator.node, spectator.http, signed_in["token"])
    client.id, client.name = signed_in["player"]["id"], signed_in["player"]["name"]
    return client


def refusal(spectator, id_token, **more):
    problem = Rest(spectator).problem("POST", "/id-tokens", {"idToken": id_token, **more})
    assert (problem["status"], problem["field"]) == (422, "nonce" if more else "idToken"), problem
    return problem["detail"]


def test_a_user_is_the_same_player_in_both_apis_and_no_other_user_is(provider, spectator, user):
    first = sign_in(spectator, f" {provider.id_token(user)}\n")
    again = spectator.mutate(
        "signInWithIdToken",
        "token player { id name isProgram }",
        idToken=provider.id_token(user),
        name=" ",
    )
    zoe = {"id": first.id, "name": "Zoë", "isProgram": False}
    assert again["player"] == Rest(first).get("/me") == zoe
    assert again["token"] != first.token
    other = sign_in(spectator, provider.id_token(f"{user}2"), name="Bo")
    assert (other.id != first.id, other.name) == (True, "Bo")


def test_first_sign_ins_that_race_give_one_player(provider, spectator, user):
    racers = all_at_once([partial(sign_in, spectator, provider.id_token(user))] * 10)
    assert len({Rest(racer).get("/me")["id"] for racer in racers}) == 1


def test_bad_tokens_are_refused_with_their_cause(provider, spectator, user):
    brief, good = provider.id_token(user, "our-brief-app"), provider.id_token(user)
    claims = jwt.decode(good, options={"verify_signature": False})
    header, _, signature = good.split(".")
    others_claims = provider.id_token("victim").split(".")[1]
    intruder, by_hand = new_key("first"), provider.made_by_hand
    public = {name: intruder[name] for name in ("kty", "n", "e", "kid")}
    for token, cause in [
        (provider.id_token(user, "another-app"), "another app"),
        (by_hand(aud=["another-app", "our-app"], azp="another-app"), "another app"),
        (jwt.encode(claims, None, "none"), "must be signed"),
        (jwt.encode(claims, provider.keys[0]["n"], "HS256", {"kid": "first"}), "must be signed"),
        (f"{header}.{others_claims}.{signature}", "not signed by its issuer"),
        (by_hand(intruder, {"jwk": public}), "not signed by its issuer"),
        (by_hand(iss=f"{provider.issuer}/"), "does not trust"),
        (by_hand(iss="backend"), "does not trust"),
        (by_hand(iss=None), "does not trust"),
        (by_hand(nbf=int(time.time()) + 600), "not valid yet"),
        (by_hand(exp=None), "has no “exp”"),
        (by_hand(sub=""), "has no “sub”"),
        (by_hand(headers={"typ": "at+jwt"}), "Send the ID token"),
        (by_hand(typ="Bearer"), "Send the ID token"),
        (by_hand(token_use="access"), "Send the ID token"),
        (by_hand(events={}), "Send the ID token"),
        (by_hand(sub="a\ud800"), "not an ID token"),
        (by_hand(iss="a\ud800"), "does not trust"),
        (by_hand(exp=float("inf")), "not an ID token"),
        (by_hand(exp="soon"), "not an ID token"),
        ("", "not an ID token"),
        ("ñ.ñ.ñ", "not an ID token"),
    ]:
        assert cause in refusal(spectator, token)
    time.sleep(max(0, jwt.decode(brief, options={"verify_signature": False})["exp"] - time.time()))
    assert "has expired" in refusal(spectator, brief)
    assert sign_in(spectator, by_hand(aud=["another-app", "our-app"], azp="our-app")).id
    assert sign_in(spectator, by_hand(typ="ID", sub=user, given_name="\ud800")).name[:5] == "Guest"
    assert sign_in(spectator, by_hand(iat=int(time.time()) + 30)).id


def test_a_nonce_is_checked_if_one_is_given(provider, spectator, user):
    with_nonce = provider.id_token(user, nonce="n-1")
    assert "nonce" in refusal(spectator, with_nonce, nonce="n-2")
    assert "nonce" in refusal(spectator, provider.id_token(user), nonce="n-1")
    assert sign_in(spectator, with_nonce, nonce="n-1").id == sign_in(spectator, with_nonce).id


def test_a_guest_keeps_games_and_ratings_and_stops_expiring(provider, shards, guest, user):
    ana, bo = guest(), guest("Bo")
    table_id = play([ana, bo], seat_all([ana, bo], rated=True))["id"]
    ana.wait_for(table_id, lambda table: table["result"]["standings"][0]["ratingChange"])
    for _ in range(2):
        attached = ana.mutate("attachIdentity", "player { id }", idToken=provider.id_token(user))
        assert attached == {"player": {"id": ana.id}, "error": None}

    phone = sign_in(Client(ana.node, ana.http), provider.id_token(user))
    assert (phone.id, phone.name) == (ana.id, "Ana")
    assert [table["id"] for table in Rest(phone).get("/me/tables")["tables"]] == [table_id]
    assert Rest(phone).get(f"/players/{ana.id}")["ratings"][0]["games"] == 1
    assert [each["issuer"] for each in Rest(ana).get("/me/identities")["identities"]] == [
        provider.issuer
    ]
    for player in (ana, bo):
        pattern = f"{keys.player(player.id)}:tables"
        (holder,) = [shard for shard in shards.servers if shard.command("KEYS", pattern)]
        for key in (keys.player(player.id), pattern):
            assert round(holder.command("TTL", key) / (365 * 86_400)) == 100


def test_anothers_identity_is_not_taken_and_nothing_is_lost(provider, spectator, guest, user):
    owner, ana = sign_in(spectator, provider.id_token(user)), guest()
    table = ana.create()
    problem = Rest(ana).problem("POST", "/me/identities", {"idToken": provider.id_token(user)})
    assert (problem["code"], problem["field"]) == ("NOT_ALLOWED", "idToken")
    assert "another player" in problem["detail"]
    assert ana.table(table["id"])["mySeat"] == 0
    assert ana.query("{ myIdentities { identities { issuer } } }")["identities"] == []
    assert sign_in(spectator, provider.id_token(user)).id == owner.id


def test_no_e_mail_address_or_token_is_stored_or_logged(provider, shards, spectator):
    id_token = provider.id_token("someone@mail.invalid")
    player = sign_in(spectator, id_token)
    player.create()
    assert player.name.startswith("Guest")
    held = [spectator.node.logs.encode(), Rest(player).request("GET", "/me/export").content]
    for shard in shards.servers:
        shard.command("CONFIG", "SET", "rdbcompression", "no")
        held += [key + (shard.command("DUMP", key) or b"") for key in shard.command("KEYS", "*")]
    assert player.name.encode() in b"".join(held[2:])
    for secret in ("mail.invalid", id_token.split(".")[2]):
        assert secret.encode() not in b"".join(held)


def test_an_erased_user_starts_afresh(provider, spectator, user):
    before = sign_in(spectator, provider.id_token(user))
    Rest(before).call("DELETE", "/me")
    assert sign_in(spectator, provider.id_token(user)).id != before.id


def test_a_provider_that_is_down_is_unavailable(provider, spectator):
    body = {"idToken": provider.made_by_hand(iss=SILENT_ISSUER)}
    reply = Rest(spectator).request("POST", "/id-tokens", body)
    assert (reply.status_code, reply.json()["code"]) == (503, "UNAVAILABLE")
    assert reply.headers["retry-after"]


@pytest.fixture
def quick_keys(monkeypatch):
    monkeypatch.setattr(provider_keys, "PAUSE_SECONDS", 0.01)
    return partial(monkeypatch.setattr, provider_keys)


async def test_keys_are_cached_and_a_flood_of_unknown_ones_costs_one_fetch(provider, quick_keys):
    checker, before = IdTokens([OidcProvider(**provider.setting)]), provider.key_fetches()
    for _ in range(3):
        await checker.verify(provider.made_by_hand(), None)
    assert provider.key_fetches() == before + 1
    forged = [provider.made_by_hand(headers={"kid": str(n)}) for n in range(5)] * 10
    results = await asyncio.gather(
        *(checker.verify(t, None) for t in forged), return_exceptions=True
    )
    assert {result.key for result in results} == {"accounts.id_token.signature"}
    assert provider.key_fetches() == before + 2


async def test_a_provider_that_names_another_issuer_is_not_believed(provider):
    issuer = f"{provider.issuer}/"
    with pytest.raises(ServiceError, match="UNAVAILABLE"):
        await IdTokens([OidcProvider(issuer, ("our-app",))]).verify(
            provider.made_by_hand(iss=issuer), None
        )


async def test_keys_outlast_an_outage_and_follow_a_rotation(provider, spectator, user, quick_keys):
    checker, old = IdTokens([OidcProvider(**provider.setting)]), provider.id_token(user)
    verified, player = await checker.verify(old, None), sign_in(spectator, old)
    provider.stop()
    try:
        quick_keys("FRESH_SECONDS", 0)
        assert await checker.verify(old, None) == verified
        quick_keys("USABLE_SECONDS", 0)
        with pytest.raises(ServiceError, match="UNAVAILABLE"):
            await checker.verify(old, None)
        quick_keys("USABLE_SECONDS", 600)
        provider.keys = [new_key("second")]
    finally:
        provider.start()

    new = provider.id_token(user)
    assert jwt.get_unverified_header(new)["kid"] == "second"
    assert await checker.verify(new, None) == verified
    assert sign_in(spectator, new).id == player.id
    assert "not signed by its issuer" in refusal(spectator, old)

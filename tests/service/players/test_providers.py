"""Setting up an OpenID provider, and trusting a company's authority for it and for webhooks."""

import json
import ssl

import pytest
import trustme

from service.model.players.oidc import OidcProvider
from service.model.settings import Settings
from service.model.startup import StartupError
from service.model.work import Notice
from service.runtime.id_tokens import IdTokens
from service.worker.webhooks.posting import Poster, Verdict
from tests.support.client import Client, seat_all
from tests.support.oidc import DISCOVERY, PlainProvider
from tests.support.processes import Node
from tests.support.redis_server import RedisServer
from tests.support.rest import Rest
from tests.support.webhooks import Receiver

KEY = "an-operator-key-of-at-least-32-characters"


@pytest.fixture(scope="module")
def company(tmp_path_factory):
    """The file of an authority, and a server's context with a certificate from it."""
    authority, file = trustme.CA(), tmp_path_factory.mktemp("company") / "root.pem"
    authority.cert_pem.write_to_path(file)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    return file, context


def checker(provider, **more):
    return IdTokens([OidcProvider(**provider.setting | more)])


async def test_a_provider_with_no_discovery_at_its_issuer_takes_a_jwks_uri():
    with PlainProvider() as provider:
        del provider.pages[DISCOVERY]
        with pytest.raises(StartupError, match="as jwks_uri"):
            await checker(provider).try_providers()
        tokens = checker(provider, jwks_uri=f"{provider.issuer}/keys")
        await tokens.try_providers()
    assert (await tokens.verify(provider.made_by_hand(), None)).identity.subject == "x"


async def test_a_wrong_set_up_stops_the_start_and_an_outage_does_not(caplog):
    with PlainProvider() as provider:
        for wrong, cause in [
            ({"issuer": f"{provider.issuer}/"}, "calls itself"),
            ({"jwks_uri": provider.issuer + DISCOVERY}, "no set of keys"),
        ]:
            with pytest.raises(StartupError, match=cause):
                await checker(provider, **wrong).try_providers()
        provider.pages[DISCOVERY] = 503
        await checker(provider).try_providers()
    assert "503" in caplog.records[-1].cause


async def test_an_unknown_authority_is_refused_with_the_remedy(company, caplog):
    _, tls = company
    with PlainProvider(tls) as provider, pytest.raises(StartupError, match="EXTRA_CA_FILE"):
        await checker(provider).try_providers()
    caplog.clear()
    with Receiver(tls) as receiver:
        poster = Poster(Settings(**receiver.settings))
        assert (await poster.post(Notice("id", "{}"))).verdict is Verdict.FAILED
        await poster.close()
    assert "EXTRA_CA_FILE" in caplog.records[-1].cause


def test_a_node_with_the_companys_authority_signs_in_finds_detaches_and_posts(company, http):
    file, tls = company
    with PlainProvider(tls) as provider, Receiver(tls) as receiver, RedisServer() as redis:
        settings = receiver.settings | {"oidc_providers": json.dumps([provider.setting])}
        with Node(redis.url, extra_ca_file=file, operator_key=KEY, **settings) as node:
            id_token = provider.made_by_hand(sub="auth0|7", given_name="Zoë", name="Zoë Díaz")
            signed_in = Rest(Client(node, http)).post("/id-tokens", {"idToken": id_token})
            assert signed_in["player"]["name"].startswith("Guest ")
            zoe, operator = Client(node, http, signed_in["token"]), Rest(Client(node, http, KEY))

            def found(subject="auth0|7"):
                page = operator.get("/operator/players", issuer=provider.issuer, subject=subject)
                return [player["id"] for player in page["players"]]

            assert (found(), found("another")) == ([signed_in["player"]["id"]], [])
            assert operator.problem("GET", "/operator/players", subject="7")["field"] == "issuer"

            (identity,) = Rest(zoe).get("/me/identities")["identities"]
            Rest(zoe).call("DELETE", f"/me/identities/{identity['identityId']}")
            assert found() == []
            Rest(zoe).post("/me/identities", {"idToken": id_token})
            assert zoe.mutate("detachIdentity", "done", identityId=identity["identityId"])["done"]
            assert found() == []

            table_id = seat_all([zoe, Client(node, http).sign_in()])
            zoe.do("resign", tableId=table_id)
            assert receiver.wait_for("game.ended", tableId=table_id)

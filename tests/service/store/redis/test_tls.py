"""Which certificates the service trusts, and how an operator relaxes that."""

import ssl
import subprocess
import sys

import pytest

from service.model.startup import StartupError
from tests.support.connections import connected
from tests.support.redis_server import RedisServer, free_port
from tests.support.redis_topologies import Tls, cluster, tls_server

KEY_USAGE = "-addext keyUsage=critical,keyCertSign,cRLSign"


def relaxations(caplog):
    return [record.cause for record in caplog.records if "is relaxed" in record.message]


async def test_tls_needs_trust_in_both_directions(tmp_path):
    with tls_server(tmp_path) as tls:
        async with connected(tls.url, **tls.settings) as store:
            await store.check()
            assert await store.call("SET", "sm:key", "value") == b"OK"
        assert b"db2:keys=1" in tls.servers[0].command("INFO", "keyspace")

        for url, without, reason in [
            (tls.url, "redis_tls_ca_file", "certificate is not trusted"),
            (tls.url.replace("127.0.0.1", "localhost"), "", "certificate is not trusted"),
            (tls.url, "redis_tls_cert_file", "TLS"),
        ]:
            settings = {name: value for name, value in tls.settings.items() if name != without}
            async with connected(url, **settings) as store:
                with pytest.raises(StartupError, match=reason):
                    await store.check()


@pytest.mark.parametrize(
    ("query", "logged"),
    [
        ("ssl_cert_reqs=none", "ssl_cert_reqs=none"),
        ("ssl_cert_reqs=CERT_NONE", "ssl_cert_reqs=none"),
        ("ssl_check_hostname=False&ssl_ca_certs={ca}", "ssl_check_hostname=false"),
    ],
)
async def test_a_url_may_relax_the_check_and_that_is_logged(tmp_path, caplog, query, logged):
    with tls_server(tmp_path) as tls:
        query = query.format(ca=tls.settings.pop("redis_tls_ca_file"))
        url = tls.url.replace("rediss", "valkeys").replace("127.0.0.1", "localhost")
        async with connected(f"{url}?{query}", **tls.settings) as store:
            await store.check()
            assert await store.call("SET", "sm:key", "value") == b"OK"
    assert relaxations(caplog) == [logged]


async def test_a_given_authority_takes_the_place_of_the_systems(tmp_path, monkeypatch):
    with tls_server(tmp_path) as tls:
        monkeypatch.setenv("SSL_CERT_FILE", str(tls.settings.pop("redis_tls_ca_file")))
        async with connected(tls.url, **tls.settings) as store:
            await store.check()
        unrelated = tls.settings["redis_tls_cert_file"]
        async with connected(tls.url, **tls.settings, redis_tls_ca_file=unrelated) as store:
            with pytest.raises(StartupError, match="certificate is not trusted"):
                await store.check()


async def test_a_clusters_certificate_is_checked_against_the_name_in_the_url(tmp_path):
    with cluster(Tls(tmp_path), slots=[range(16384)]) as redis:
        async with connected(
            redis.url.replace("127.0.0.1", "localhost"), **redis.settings
        ) as store:
            with pytest.raises(StartupError, match="not valid for 'localhost'"):
                await store.check()


@pytest.fixture
def strict_python(monkeypatch):
    """Gives an older Python the default checks of 3.13."""
    create_lenient_context = ssl.create_default_context

    def create_context(**options):
        context = create_lenient_context(**options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    if sys.version_info < (3, 13):
        monkeypatch.setattr(ssl, "create_default_context", create_context)


async def check_with_openssl_authority(folder, extensions="", **settings):
    new = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
    for command in (
        f"{new} -subj /CN=authority -keyout ca.key -out ca.pem {extensions}",
        f"{new} -subj /CN=redis -keyout redis.key -out redis.pem -CA ca.pem -CAkey ca.key"
        " -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    ):
        subprocess.run(["openssl", *command.split()], cwd=folder, check=True)  # noqa: ASYNC221
    port = free_port()
    files = (f"tls-cert-file {folder}/redis.pem", f"tls-key-file {folder}/redis.key")
    with RedisServer(f"tls-port {port}", "tls-auth-clients no", *files):
        url = f"rediss://127.0.0.1:{port}"
        async with connected(url, redis_tls_ca_file=folder / "ca.pem", **settings) as store:
            await store.check()


@pytest.mark.usefixtures("strict_python")
async def test_an_authority_from_plain_openssl_works_in_both_documented_ways(tmp_path, caplog):
    with pytest.raises(StartupError, match=r"key usage.*SOBREMESA_REDIS_TLS_STRICT=false"):
        await check_with_openssl_authority(tmp_path)
    await check_with_openssl_authority(tmp_path, KEY_USAGE)
    assert relaxations(caplog) == []
    await check_with_openssl_authority(tmp_path, redis_tls_strict=False)
    assert relaxations(caplog) == ["SOBREMESA_REDIS_TLS_STRICT=false"]

"""A real Cluster, a real Sentinel group, and a real lone server, with or without TLS."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import redis
import trustme

from service.store.redis.client.topology import parse_info, replica_lags
from tests.support.redis_server import RedisServer, free_port, wait_until

PASSWORD = "data-secret"
SENTINEL_PASSWORD = "sentinel-secret"
PRIMARY_NAME = "games"
EVEN_SLOTS = (range(5461), range(5461, 10923), range(10923, 16384))


@dataclass
class Deployment:
    """`url` and `settings` are what a process needs to use it."""

    url: str
    settings: dict[str, object]
    servers: list[RedisServer]


class Plain:
    """How the servers of a deployment are reached: here, without TLS."""

    scheme = "redis"

    def __init__(self) -> None:
        self.settings: dict[str, object] = {}

    def server(self, *config: str, **options: Any) -> RedisServer:
        return RedisServer(*config, **options)

    def port_of(self, server: RedisServer) -> int:
        return server.port


class Tls(Plain):
    """With an authority of its own and client certificates. The plain ports are the test's."""

    scheme = "rediss"

    def __init__(self, folder: Path) -> None:
        authority = trustme.CA()
        authority.cert_pem.write_to_path(folder / "ca.pem")
        for name in ("server", "client"):
            certificate = authority.issue_cert("127.0.0.1")
            certificate.cert_chain_pems[0].write_to_path(folder / f"{name}.pem")
            certificate.private_key_pem.write_to_path(folder / f"{name}.key")
        self.settings = {
            "redis_tls_ca_file": folder / "ca.pem",
            "redis_tls_cert_file": folder / "client.pem",
            "redis_tls_key_file": folder / "client.key",
        }
        self._folder = folder
        self._ports: dict[RedisServer, int] = {}

    def server(self, *config: str, **options: Any) -> RedisServer:
        port = free_port()
        server = RedisServer(
            f"tls-port {port}",
            f"tls-ca-cert-file {self._folder}/ca.pem",
            f"tls-cert-file {self._folder}/server.pem",
            f"tls-key-file {self._folder}/server.key",
            "tls-replication yes",
            "tls-cluster yes",
            *config,
            **options,
        )
        self._ports[server] = port
        return server

    def port_of(self, server: RedisServer) -> int:
        return self._ports[server]


PLAIN = Plain()


def new_shard(wire: Plain = PLAIN, *config: str) -> RedisServer:
    """Make a Cluster node that has no slots and knows no other."""
    return wire.server(
        "cluster-enabled yes", f"cluster-port {free_port()}", *config, password=PASSWORD
    )


@contextmanager
def cluster(
    wire: Plain = PLAIN, *config: str, slots: Sequence[Iterable[int]] = EVEN_SLOTS
) -> Iterator[Deployment]:
    """Run a Cluster with one shard for each group of `slots`."""
    with ExitStack() as stack:
        shards = []
        for own_slots in slots:
            shard = stack.enter_context(new_shard(wire, *config))
            shard.command("CLUSTER", "ADDSLOTS", *own_slots)
            shard.command("CLUSTER", "SET-CONFIG-EPOCH", len(shards) + 1)
            for other in shards:
                bus_port = other.command("CONFIG", "GET", "cluster-port")[1]
                shard.command("CLUSTER", "MEET", "127.0.0.1", wire.port_of(other), bus_port)
            shards.append(shard)
        wait_until(lambda: all(map(_is_in_a_whole_cluster, shards)), "the Cluster to form")
        url = f"{wire.scheme}://:{PASSWORD}@127.0.0.1:{wire.port_of(shards[0])}"
        yield Deployment(url, wire.settings | {"redis_mode": "cluster"}, shards)


@contextmanager
def cluster_with_replica(slots: Sequence[Iterable[int]] = EVEN_SLOTS) -> Iterator[Deployment]:
    """Its last server is a replica of its first."""
    config = ("cluster-node-timeout 2000", f"masterauth {PASSWORD}")
    with cluster(PLAIN, *config, slots=slots) as shards, new_shard(PLAIN, *config) as replica:
        join(replica, shards.servers)
        replica.command("CLUSTER", "REPLICATE", shards.servers[0].command("CLUSTER", "MYID"))
        wait_until_following(shards.servers[0], replica)
        yield Deployment(shards.url, shards.settings, [*shards.servers, replica])


@contextmanager
def replica_of(primary: RedisServer, *config: str) -> Iterator[RedisServer]:
    with RedisServer(f"replicaof 127.0.0.1 {primary.port}", *config) as replica:
        wait_until_following(primary, replica)
        yield replica


@contextmanager
def hold_back(replica: RedisServer) -> Iterator[None]:
    """Make a replica lag. It loses what it has not applied if its primary dies meanwhile."""
    replica.command("CLIENT", "PAUSE", 60_000, "WRITE")
    try:
        yield
    finally:
        replica.command("CLIENT", "UNPAUSE")


def is_primary(server: RedisServer) -> bool:
    # Sentinel cuts a server's connections as it gives it another role.
    with suppress(redis.ConnectionError):
        return server.command("ROLE")[0] == b"master"
    return False


def wait_until_following(primary: RedisServer, replica: RedisServer) -> None:
    """Until the replica has its copy, and the primary has heard so."""

    def is_following() -> bool:
        with suppress(redis.ConnectionError):
            info = parse_info(primary.command("INFO", "replication"))
            is_up = b"link_status:up" in replica.command("INFO", "replication")
            return is_up and len(replica_lags(info)) == int(info["connected_slaves"]) > 0
        return False

    wait_until(is_following, "the replica to sync")


@contextmanager
def sentinel_group(wire: Plain = PLAIN) -> Iterator[Deployment]:
    """Its servers are the primary, the replica and the Sentinel. The URL lists a dead one too."""
    with ExitStack() as stack:
        auth = f"masterauth {PASSWORD}"
        primary = stack.enter_context(wire.server(auth, password=PASSWORD))
        follow = f"replicaof 127.0.0.1 {wire.port_of(primary)}"
        replica = stack.enter_context(wire.server(auth, follow, password=PASSWORD))
        wait_until_following(primary, replica)
        sentinel = wire.server(
            f"sentinel monitor {PRIMARY_NAME} 127.0.0.1 {wire.port_of(primary)} 1",
            f"sentinel auth-pass {PRIMARY_NAME} {PASSWORD}",
            f"sentinel down-after-milliseconds {PRIMARY_NAME} 2000",
            f"sentinel failover-timeout {PRIMARY_NAME} 5000",
            password=SENTINEL_PASSWORD,
            sentinel=True,
        )
        stack.enter_context(sentinel)
        wait_until(lambda: _knows_a_replica(sentinel), "the Sentinel to find the replica")
        settings = wire.settings | {
            "redis_mode": "sentinel",
            "redis_sentinel_name": PRIMARY_NAME,
            "redis_sentinel_password": SENTINEL_PASSWORD,
        }
        hosts = f"127.0.0.1:{free_port()},127.0.0.1:{wire.port_of(sentinel)}"
        url = f"{wire.scheme}://:{PASSWORD}@{hosts}"
        yield Deployment(url, settings, [primary, replica, sentinel])


@contextmanager
def tls_server(folder: Path) -> Iterator[Deployment]:
    """It wants a user's password as well as a client certificate."""
    wire = Tls(folder)
    user = f"user sobremesa on >{PASSWORD} ~sm:* &sm:* +@all -@dangerous +info"
    with wire.server(user, password="another-secret") as server:
        url = f"rediss://sobremesa@127.0.0.1:{wire.port_of(server)}/2"
        yield Deployment(url, wire.settings | {"redis_password": PASSWORD}, [server])


def join(newcomer: RedisServer, shards: Sequence[RedisServer]) -> None:
    """Introduce a node to a Cluster without TLS, and wait until all of them know each other."""
    for shard in shards:
        bus_port = shard.command("CONFIG", "GET", "cluster-port")[1]
        newcomer.command("CLUSTER", "MEET", "127.0.0.1", shard.port, bus_port)
    wait_until_acquainted([newcomer, *shards])


def wait_until_acquainted(nodes: Sequence[RedisServer]) -> None:
    """Wait until each node of a Cluster knows every other, and is ready to serve."""
    ids = [node.command("CLUSTER", "MYID") for node in nodes]

    def is_ready(node: RedisServer) -> bool:
        known = node.command("CLUSTER", "NODES")
        return all(each in known for each in ids) and _is_in_a_whole_cluster(node)

    wait_until(lambda: all(map(is_ready, nodes)), "the nodes to meet")


def bus_messages(shards: Sequence[RedisServer]) -> int:
    """Count the pub/sub messages that these nodes have sent to others of their Cluster."""
    return sum(
        int(count)
        for shard in shards
        for name, count in parse_info(shard.command("CLUSTER", "INFO")).items()
        if name.startswith("cluster_stats_messages_publish") and name.endswith("_sent")
    )


def _is_in_a_whole_cluster(shard: RedisServer) -> bool:
    return b"cluster_state:ok" in shard.command("CLUSTER", "INFO")


def _knows_a_replica(sentinel: RedisServer) -> bool:
    replicas = sentinel.command("SENTINEL", "REPLICAS", PRIMARY_NAME)
    return any(b"ok" in fields for fields in replicas)

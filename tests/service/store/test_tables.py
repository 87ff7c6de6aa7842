import re

import msgspec
import pytest

from service.model.tables import log
from service.store import keys
from service.store.redis import codec
from service.store.redis.connection import CommandError
from service.store.tables.table_store import Change
from service.tables.draft import Draft
from tests.support.client import Client, FaultError, play, seat_all
from tests.support.in_process import open_table, signed_in
from tests.support.processes import Node
from tests.support.redis_server import RedisServer


def say_hello(draft):
    draft.emit(log.EmoteSent(0, log.Emote.HELLO))


async def test_a_resent_commit_succeeds_without_writing_twice(service, monkeypatch):
    table = await open_table(await signed_in(service))
    run, sent = service.connection.run, []

    async def recording(*call):
        sent.append(call)
        return await run(*call)

    with monkeypatch.context() as patch:
        patch.setattr(service.connection, "run", recording)
        await service.committer.change(table.id, say_hello)
    await service.committer.change(table.id, say_hello)

    _, *stored = await run(*sent[-1])
    assert stored
    assert (await service.tables.load(table.id)).table.version == table.version + 2


async def test_a_commit_on_an_old_table_writes_nothing(service):
    table = await open_table(await signed_in(service))
    old = await service.tables.load(table.id)
    latest = await service.committer.change(table.id, say_hello)
    draft = Draft(old.table, service.clock.now())
    say_hello(draft)
    change = Change(old, draft.table, draft.entries, [], {}, [], draft.now + 9999, None, False)
    assert await service.tables.commit(change) is None
    assert await service.tables.load(table.id) == latest


async def test_a_commit_checks_everything_before_it_writes(service, shared_redis):
    table = await open_table(await signed_in(service))
    before = await service.tables.load(table.id)
    shared_redis.command("RPOP", f"{keys.table(table.id)}:log")
    with pytest.raises(CommandError):
        await service.committer.change(table.id, say_hello)
    assert await service.tables.load(table.id) == before


async def test_a_table_never_prints_its_secrets(service):
    table = await open_table(await signed_in(service), "calabaza", 1)
    assert table.seed not in repr(await service.tables.load(table.id))


@pytest.mark.parametrize(
    ("record", "code"),
    [
        (b"\xc1", "INTERNAL"),
        (b"", "INTERNAL"),
        (codec.encode("kumbha", {}), "INTERNAL"),
        (msgspec.msgpack.encode((codec.COMPACT_FORMAT + 1, "kumbha", {})), "UNAVAILABLE"),
    ],
)
def test_an_unreadable_table_harms_no_other(guest, shared_redis, record, code):
    ana = guest()
    sound, broken = [ana.create(seats=5, visibility="PUBLIC")["id"] for _ in range(2)]
    shared_redis.command("ZINCRBY", f"{keys.player(ana.id)}:tables", -3_600_000, broken)
    intact = shared_redis.command("HGET", keys.table(broken), "record")
    shared_redis.command("HSET", keys.table(broken), "record", record)
    with pytest.raises(FaultError) as fault:
        ana.table(broken)
    assert fault.value.code == code

    for listing in ("myTables", "lobby(filter: {seats: 5})"):
        ids = [
            table["id"] for table in ana.query(f"{{ {listing} {{ tables {{ id }} }} }}")["tables"]
        ]
        assert (sound in ids, broken in ids) == (True, False)
    with ana.subscribe("subscription { myTableUpdates { table { id } } }") as updates:
        assert updates.next()["table"]["id"] == sound
    assert ana.mutate("rename", "player { name }", name="Still here")["error"] is None

    shared_redis.command("HSET", keys.table(broken), "record", intact)
    assert {"id": broken} in ana.query("{ myTables { tables { id } } }")["tables"]


def test_every_key_is_documented_and_a_tables_keys_expire_together(http, request):
    with RedisServer() as redis, Node(redis.url) as node:
        ana, bo = Client(node, http).sign_in(), Client(node, http).sign_in()
        rated = play([ana, bo], seat_all([ana, bo], rated=True))["id"]
        ana.wait_for(rated, lambda t: t["result"]["standings"][0]["ratingChange"])
        waiting = ana.do("quickMatch", game="CALABAZA", requestId="r")["id"]
        ana.query("mutation { createLinkCode { code } }")
        with ana.follow(waiting) as updates:
            updates.next()
            expiries = {
                k.decode(): redis.command("PEXPIRETIME", k) for k in redis.command("KEYS", "*")
            }

    manual = (request.config.rootpath / "docs" / "storage.md").read_text()
    rows = re.findall(r"^\| `(sm:\S+)` \|.*\| ([^|]+) \|$", manual, re.MULTILINE)
    lifetimes = {re.sub("<.*?>", ".+", re.escape(name)): lifetime for name, lifetime in rows}
    for key, expires_at in expiries.items():
        lifetime = [text for pattern, text in lifetimes.items() if re.fullmatch(pattern, key)][-1]
        lasts = lifetime.startswith(("Each entry", "For ever"))
        assert (expires_at == -1) == (lasts or key.startswith(keys.table(rated))), key
    assert len({at for key, at in expiries.items() if key.startswith(keys.table(rated))}) == 1

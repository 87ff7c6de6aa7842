"""A restore brings back no rated game and no erased player, and files keep no erased name."""

import asyncio
import shutil

import pytest

from service.commands.restoring import read_marks
from service.model.catalogue import Catalogue
from service.model.ids import erasure_mark
from service.model.settings import Settings
from service.model.startup import StartupError
from service.model.tables.setup import Visibility
from service.process.wiring import open_service
from service.store.players import erasures
from service.store.redis.private.backup import back_up
from service.store.redis.private.journal import scrubbing
from service.store.redis.private.server import private_server
from service.store.seating.lobby import match_index
from tests.support.client import Client, play, seat_all
from tests.support.in_process import open_table, signed_in
from tests.support.processes import Node, printed_by
from tests.support.redis_server import RedisServer, wait_until
from tests.support.redis_topologies import cluster

NAME = "Zenobia"
SETTINGS = Settings(rate_limits=False, redis_timeout_seconds=30)
ID = "p_" + "a" * 24


def holds_the_name(folder):
    try:
        return any(NAME.encode() in f.read_bytes() for f in folder.rglob("*") if f.is_file())
    except FileNotFoundError:
        return True


def test_the_steps_of_a_restore(tmp_path, http):
    live, backup, unaided = tmp_path / "live", tmp_path / "backup", tmp_path / "unaided"
    with Node(None, data_dir=live, bots=False) as node:
        ana, bruno, leaver = (Client(node, http).sign_in(n) for n in ("Ana", "Bruno", NAME))
        table_id = play([ana, bruno], seat_all([ana, bruno], rated=True), moves=3)["id"]
        seat_all([leaver, ana])
        printed_by("backup", str(backup), "--data-dir", str(live))
        assert holds_the_name(live)
        leaver.query("mutation { deleteMyData { __typename } }")
        wait_until(lambda: not holds_the_name(live), "the name to leave the files")
        assert ana.table(table_id, "rated") == {"rated": True}
    erased = tmp_path / "erased.txt"
    erased.write_text(printed_by("erasures", "--data-dir", str(live)))
    assert f'"erased":"{erased.read_text().strip()}"' in node.logs

    shutil.copytree(backup, unaided)
    assert holds_the_name(backup)
    assert printed_by("restored", str(erased), "--data-dir", str(backup)).splitlines() == [
        "Games that are no longer rated: 1",
        "Players erased again: 1",
    ]
    assert not holds_the_name(backup)

    with Node(None, data_dir=unaided, bots=False) as node:
        ana, bruno = ana.on(node), bruno.on(node, "es")
        assert ana.table(table_id, "rated") == {"rated": False}
        assert ana.events(table_id)[-1]["__typename"] == "TableUnratedEvent"
        assert "ya no puntúa" in bruno.events(table_id, "text")[-1]["text"]
        assert play([ana, bruno], table_id)["status"] == "FINISHED"


async def test_neither_a_backup_nor_a_stop_straight_after_an_erasure_keeps_the_name(tmp_path):
    live = tmp_path / "live"
    live.mkdir()
    (live / "temp-rewriteaof-bg-7.aof").write_text(NAME)
    async with private_server(live) as url, open_service(SETTINGS, url) as service:
        leaver = await signed_in(service, NAME)
        await open_table(leaver)
        await service.actions.players.profiles.delete_my_data(leaver)
        assert holds_the_name(live / "appendonlydir")
        await asyncio.to_thread(back_up, live, tmp_path / "backup")
        async with scrubbing(service.connection, service.erasures.latest):
            pass
    assert not holds_the_name(tmp_path)


async def test_only_tables_from_before_the_restore_are_unrated_and_the_lobby_follows():
    with RedisServer() as redis:
        async with open_service(SETTINGS, redis.url) as service:
            host, restoring = await signed_in(service), service.new_restoring()
            terms = {"rated": True, "visibility": Visibility.PUBLIC}
            old = await open_table(host, **terms)
            assert await restoring.unrate_games() == 0
            redis.command("SET", "sm:operator:restored", old.created_at)
            wait_until(lambda: service.clock.now() > old.created_at, "the next millisecond")
            new = await open_table(host, rated=True)
            assert await restoring.unrate_games() == 1
            assert await restoring.mark.time() is None

            table = (await service.tables.load(old.id)).table
            assert not table.setup.rated
            assert (await service.tables.load(new.id)).table.setup.rated
            for index, listed in [
                ("waiting", [False]),
                (match_index(table.hosted, table.setup, table.options, of_programs=False), [False]),
                (match_index(old.hosted, old.setup, old.options, of_programs=False), []),
            ]:
                found = await service.lobby.newest_first(index, None, 9)
                assert [each.rated for each in found] == listed


async def test_only_an_open_table_whose_rules_are_missing_keeps_the_mark():
    with RedisServer() as redis:
        async with (
            open_service(SETTINGS, redis.url) as service,
            open_service(SETTINGS, redis.url, Catalogue([service.catalogue["calabaza"]])) as other,
        ):
            host, restoring = await signed_in(service), other.new_restoring()
            table = await open_table(host, "kumbha", rated=True)
            await restoring.mark.set()
            await restoring.unrate_games()
            assert await restoring.mark.time() is not None
            await host.actions.play.playing.leave_table(host, table.id)
            await restoring.unrate_games()
            assert await restoring.mark.time() is None


async def test_every_shard_of_a_cluster_is_reached():
    with cluster() as shards:
        settings = Settings(rate_limits=False, redis_timeout_seconds=30, **shards.settings)
        async with open_service(settings, shards.url) as service:
            hosts = [await signed_in(service) for _ in range(12)]
            for host in hosts:
                await open_table(host, rated=True)
            stayer, *leavers = [(await host.account()).id for host in hosts]
            restoring = service.new_restoring()
            for games, players in [(12, 11), (0, 0)]:
                await restoring.mark.set()
                assert await restoring.unrate_games() == games
                assert await restoring.erase_again(set(map(erasure_mark, leavers))) == players
            assert await service.players.find(stayer)


async def test_erasures_are_listed_once_each_across_pages(monkeypatch):
    monkeypatch.setattr(erasures, "_PAGE_SIZE", 2)
    with RedisServer() as redis:
        async with open_service(SETTINGS, redis.url) as service:
            redis.command("ZADD", "sm:erasures", 1, "long ago")
            for mark in "abcdea":
                await service.erasures.note(mark)
            assert [each async for each in service.erasures.marks()] == list("bcdea")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_list_is_read_however_it_was_saved(tmp_path, encoding):
    file = tmp_path / "erased.txt"
    file.write_bytes(f"{ID} \r\n\r\n{erasure_mark(ID)}".encode(encoding))
    assert read_marks(file) == {erasure_mark(ID)}
    file.write_bytes(f'{ID}\n{{"player":"{ID}"}}'.encode(encoding))
    with pytest.raises(StartupError, match="Line 2"):
        read_marks(file)

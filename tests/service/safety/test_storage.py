"""Nobody can fill Redis quickly, and a full one can be cleared."""

import re
from contextlib import asynccontextmanager
from functools import partial
from unittest.mock import AsyncMock, patch

import pytest
from msgspec.structs import replace

from ai.levels import Level
from engine.calabaza.options import DeckOptions, Options
from service.actions.bundle import ApiCaller
from service.actions.safety import storage
from service.actions.safety.storage import MOVE_BYTES, MOVES_IN_A_TABLE, PLAYER_BYTES, TABLE_BYTES
from service.model.errors import ServiceError
from service.model.settings import Settings
from service.model.tables.setup import Setup
from service.process.wiring import open_service
from service.store import keys
from service.store.redis.client.topology import parse_info
from service.store.safety.rates import Rate
from service.tables.play.legal_moves import legal_moves_of
from service.worker.bots.reserve import PAUSE_MS, sparing_the_reserve
from tests.support.client import Client, play, seat_all
from tests.support.in_process import open_table, signed_in
from tests.support.operators import KEY, Operator
from tests.support.processes import Node
from tests.support.redis_server import RedisServer, wait_until


@asynccontextmanager
async def limited(**settings):
    with RedisServer() as redis:
        async with open_service(Settings(**settings), redis.url) as service:
            yield service


async def count_until_refused(store):
    stored = []

    async def keep_storing():
        while len(stored) < 100:
            stored.append(await store())

    with pytest.raises(ServiceError, match=r"RATE_LIMITED: errors\.stored_too_much") as refusal:
        await keep_storing()
    assert refusal.value.retry_after_seconds > 0
    return len(stored)


async def move(service, caller, table_id):
    table = (await service.tables.load(table_id)).table
    notation = legal_moves_of(table, table.to_act).at_most(1)[0].notation
    return await caller.actions.play.playing.play_move(
        caller, table_id, notation, table.move_count + 1
    )


async def test_a_player_and_an_address_each_have_an_allowance():
    allowances = {
        "player_bytes_per_day": 5 * TABLE_BYTES // 2,
        "address_bytes_per_day": 9 * TABLE_BYTES // 2 + 2 * PLAYER_BYTES,
    }
    async with limited(**allowances) as service:
        ana, bo = await signed_in(service), await signed_in(service)
        assert await count_until_refused(lambda: open_table(ana)) == 3
        # Ana's refusals cost the address nothing.
        assert await count_until_refused(lambda: open_table(ana)) == 0
        assert await count_until_refused(lambda: open_table(bo)) == 2
        assert await count_until_refused(lambda: signed_in(service)) == 0
        await open_table(ApiCaller(service.actions, bo.token, None, "elsewhere"))


async def test_only_the_moves_of_a_long_game_are_counted(monkeypatch):
    async with limited(player_bytes_per_day=TABLE_BYTES // 2) as service:
        ana = await signed_in(service)
        table = await open_table(ana, "calabaza", 1, seed="long")
        monkeypatch.setattr(storage, "MOVES_IN_A_TABLE", 3)
        monkeypatch.setattr(storage, "TABLE_BYTES", 2 * MOVE_BYTES)
        assert await count_until_refused(lambda: move(service, ana, table.id)) == 5
        assert await count_until_refused(lambda: move(service, ana, table.id)) == 0


async def test_a_person_pays_for_their_bots_moves_too():
    async with limited() as service:
        ana = await signed_in(service)
        table = await open_table(ana, seats=4, bots=(Level.RANDOM,) * 3)
        long_games, player_id = storage.LongGames(), (await ana.account()).id
        for _ in range(MOVES_IN_A_TABLE // 4):
            long_games.note_move(replace(table, move_count=MOVES_IN_A_TABLE + 1), player_id)
        with patch.object(service.rates, "charge") as charge:
            await long_games.collect(service.rates, ana, player_id)
        assert [call.args[-1] for call in charge.call_args_list] == [TABLE_BYTES] * 2


async def test_a_neighbour_who_spends_the_addresss_allowance_stops_no_block():
    async with limited(address_bytes_per_day=5 * TABLE_BYTES) as service:
        ana, bo = await signed_in(service), await signed_in(service)
        assert await count_until_refused(lambda: open_table(bo)) == 5
        assert await count_until_refused(lambda: open_table(ana)) == 0
        await ana.actions.safety.contacts.block(ana, (await bo.account()).id)


async def test_near_the_limit_only_tables_without_people_are_paused():
    async with limited() as service:
        ana = await signed_in(service)
        tables = [await open_table(ana, bots=(Level.RANDOM,) * bots) for bots in (1, 2)]
        job = sparing_the_reserve(service.rates.memory, AsyncMock(return_value=None))

        async def waits():
            await service.rates.memory.read_fullness()
            return [await job(None, await service.tables.load(table.id)) for table in tables]

        assert await waits() == [None, None]
        await service.connection.call("CONFIG", "SET", "maxmemory", 1)
        assert await waits() == [None, PAUSE_MS]


async def test_bots_alone_pay_in_advance_for_a_game_that_options_may_lengthen():
    async with limited(player_bytes_per_day=2 * TABLE_BYTES + 500) as service:
        setup, counts = Setup(2, bots=(Level.EASY,) * 2), []
        for options in ({}, {"calabaza": Options(deck=DeckOptions(sacks=10))}):
            ana = await signed_in(service)
            create = ana.actions.seating.opening.create_table
            opening = partial(create, ana, "calabaza", setup, options_by_game=options)
            counts.append(await count_until_refused(opening))
        assert counts == [3, 1]


async def test_a_practice_table_costs_more_for_each_move_that_it_copies():
    async with limited(player_bytes_per_day=TABLE_BYTES + 500) as service:
        ana = await signed_in(service)
        table = await open_table(ana, "calabaza", 1, seed="long")
        for _ in range(5):
            await move(service, ana, table.id)
        await ana.actions.play.playing.resign(ana, table.id)
        waits = []
        for after_move in (0, 5):
            caller = await signed_in(service)
            practise = caller.actions.coach.practising.practice_from
            await practise(caller, table.id, after_move, 0)
            player_id = (await caller.account()).id
            waits.append(await service.rates.try_to_spend(Rate.PLAYER_STORAGE, player_id, 0))
        assert waits[0] == 0 < waits[1]


def test_near_the_limit_games_finish_and_when_full_the_operator_can_clear_up(http):
    with RedisServer() as redis, Node(redis.url, operator_key=KEY, rate_limits="off") as node:
        ana, bo, cy = (Client(node, http).sign_in(name) for name in ("Ana", "Bo", "Cy"))
        running, ended, left, erased = (seat_all([ana, bo]) for _ in range(4))
        waiting = ana.create()
        redis.command("SETRANGE", "ballast", 40_000_000, "x")
        used = int(parse_info(redis.command("INFO", "memory"))["used_memory"])
        redis.command("CONFIG", "SET", "maxmemory", int(used / 0.9))

        def is_refused():
            reply = http.post(f"{node.url}/v1/players", json={})
            return reply.status_code == 503 and "short of space" in reply.text

        wait_until(is_refused, "new guests to be refused")
        metrics = http.get(f"{node.url}/metrics").text
        gauge = re.search(r"^sobremesa_redis_memory_used_ratio (.+)", metrics, re.MULTILINE)
        assert 0.85 < float(gauge[1]) < 0.95
        opening = http.post(
            f"{node.url}/v1/tables",
            json={"game": "KUMBHA", "seats": 2},
            headers={"authorization": f"Bearer {ana.token}"},
        )
        assert (opening.status_code, "short of space" in opening.text) == (503, True)
        assert play([ana, bo], running)["status"] == "FINISHED"
        assert cy.do("joinTable", inviteCode=waiting["inviteCode"])["status"] == "PLAYING"

        redis.command("CONFIG", "SET", "maxmemory", 1)
        operator = Operator(node, http)
        assert len(operator.walk("/tables", "tables")) == 5
        assert operator.post(f"/tables/{ended}/end")["status"] == "ABANDONED"
        assert operator.post(f"/players/{cy.id}/ban", {})["ban"]
        for player in (ana, bo):
            assert operator.request("DELETE", f"/players/{player.id}").is_success
        for table_id in (running, ended, left, erased):
            assert "Ana" not in str(operator.get(f"/tables/{table_id}"))
        assert 0 < redis.command("TTL", keys.table(running)) <= 300

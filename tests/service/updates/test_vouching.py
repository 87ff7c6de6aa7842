"""An open subscription spares a move the check of its token, but only while the token holds."""

import pytest

from service.actions.bundle import ApiCaller
from service.model import ids
from service.model.safety.bans import Ban
from service.model.settings import Settings
from service.process.wiring import open_service
from service.store import keys
from service.store.players.player_store import MAX_DEVICES
from tests.support.client import Client, FaultError, seat_all
from tests.support.in_process import open_table, signed_in
from tests.support.processes import Node
from tests.support.redis_server import RedisServer, wait_until


def seat_mover(*players):
    """Return whoever must move first at a new table, and the table."""
    table_id = seat_all(players)
    mover = next(each for each in players if each.table(table_id)["isMyTurn"])
    return mover, mover.table(table_id)


def fault_of_a_move(player, table):
    try:
        player.mutate("playMove", tableId=table["id"], move="nonsense", moveNumber=1)
    except FaultError as fault:
        return fault.code
    return None


async def test_a_followed_move_is_one_redis_call(monkeypatch):
    with RedisServer() as redis:
        async with open_service(Settings(), redis.url) as service:
            players = [await signed_in(service), await signed_in(service)]
            table = await open_table(players[0], seed="long")
            table = (
                await service.actions.seating.joining.join_table(players[1], table.id, None)
            ).table
            streams = [
                service.actions.updates.table.follow(each, table.id, None, lambda *_: "update")
                for each in players
            ]
            for stream in streams:
                await anext(stream)
            calls, run = [], service.connection.run
            monkeypatch.setattr(
                service.connection, "run", lambda *given: calls.append(given[0].name) or run(*given)
            )
            monkeypatch.setattr(service.connection, "call", None)
            for number in range(1, 9):
                token = players[table.to_act].token
                move = table.rules.legal_moves(table.state)[0].notation
                caller = ApiCaller(service.actions, token, None, "test")
                played = await service.actions.play.playing.play_move(
                    caller, table.id, move, number
                )
                table = played.table
            # Each player's first move takes a batch of their allowance.
            assert [name for name in calls if name != "table_read"] == [
                *["rate_limit", "table_commit"] * 2,
                *["table_commit"] * 6,
            ]
            assert calls[-6:] == ["table_commit"] * 6
            monkeypatch.undo()
            for stream in streams:
                await stream.aclose()


async def sign_out(service, player_id, token):
    await service.players.revoke_token(player_id, token)


async def ban(service, player_id, _):
    await service.bans.add(player_id, Ban(0, None))


async def crowd_out(service, player_id, _):
    for _ in range(MAX_DEVICES):
        await service.players.add_token(player_id, ids.new_token(player_id))


async def erase(service, player_id, _):
    await service.players.delete(player_id)


@pytest.mark.parametrize("end_token", [sign_out, ban, crowd_out, erase])
async def test_a_token_that_ends_on_another_node_moves_no_more(shared_redis, http, end_token):
    # No heartbeat comes in time to do the work.
    with Node(shared_redis.url, bots=False, heartbeat_seconds=60, rate_limits="off") as node:
        mover, table = seat_mover(Client(node, http).sign_in(), Client(node, http).sign_in())
        with mover.follow(table["id"]) as updates:
            updates.next()
            assert fault_of_a_move(mover, table) is None
            # Tokens made there outlast the mover's, which is thus the first to be crowded out.
            async with open_service(Settings(guest_days=1000), shared_redis.url) as elsewhere:
                await end_token(elsewhere, ids.player_id_in(mover.token), mover.token)
            wait_until(lambda: fault_of_a_move(mover, table), "the refusal", seconds=20)


def test_a_token_whose_end_was_not_announced_stops_at_a_heartbeat(http):
    with RedisServer() as redis, Node(redis.url, bots=False, heartbeat_seconds=0.3) as node:
        mover, table = seat_mover(Client(node, http).sign_in(), Client(node, http).sign_in())
        with mover.follow(table["id"]) as updates:
            updates.next()
            redis.command("DEL", keys.player(ids.player_id_in(mover.token)))
            wait_until(lambda: fault_of_a_move(mover, table) == "UNAUTHENTICATED", "the refusal")


def test_a_subscription_vouches_only_for_its_own_token(guest, node, http):
    mover, table = seat_mover(guest(), guest())
    mistyped = Client(node, http, ids.new_token(ids.player_id_in(mover.token)))
    with mover.follow(table["id"]) as updates:
        updates.next()
        assert fault_of_a_move(mistyped, table) == "UNAUTHENTICATED"


def test_heartbeats_keep_a_seat_online_and_a_place_held(http):
    with RedisServer() as redis, Node(redis.url, bots=False, heartbeat_seconds=0.5) as node:
        mover, table = seat_mover(Client(node, http).sign_in(), Client(node, http).sign_in())
        held = [f"{keys.table(table['id'])}:presence", f"{keys.player(mover.id)}:streams"]

        def lapses_at(key):
            return float(redis.command("ZRANGE", key, 0, 0, "WITHSCORES")[1])

        with mover.follow(table["id"]) as updates:
            updates.next()
            first = {key: lapses_at(key) for key in held}
            wait_until(lambda: all(lapses_at(key) > first[key] + 1500 for key in held), "renewals")
            assert mover.table(table["id"])["seats"][table["mySeat"]]["online"]

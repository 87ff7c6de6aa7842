from random import Random

import pytest
from msgspec.structs import replace

from service.store import keys
from service.store.tables.table_codec import encode_table
from tests.support.client import play, seat_all
from tests.support.rest import Rest
from tests.support.twins import twin_state


def everything_seen(client, table):
    """Each reply's status, tag and body, but for the time."""
    rest, path, number = Rest(client), f"/tables/{table['id']}", table["moveCount"] + 1
    replies = [
        rest.request("GET", path),
        rest.request("GET", f"{path}/legal-moves", moveNumber=number),
        rest.request("GET", f"{path}/events"),
        rest.request("GET", f"{path}/positions/{number - 1}"),
        rest.request("GET", f"{path}/positions/{number - 1}", reveal=True),
        rest.request("GET", f"{path}/record"),
        rest.request("GET", f"/invitations/{table['inviteCode']}"),
        rest.request("POST", f"{path}/moves", {"move": "pick:9", "moveNumber": number}),
    ]
    lists = [rest.request("GET", "/me/tables").headers.get("etag")]
    lists.append(rest.request("GET", "/me/export").json().get("tables"))
    return lists + [
        (reply.status_code, reply.headers.get("etag"), reply.json() | {"serverTime": None})
        for reply in replies
    ]


async def swap_secrets(service, table_id, seat, rng):
    """Stores a twin of the state with no event, so that nothing else tells the two apart."""
    table = (await service.tables.load(table_id)).table
    twin = replace(table, state=twin_state(table.rules, table.state, seat, rng))
    assert twin.state != table.state
    await service.connection.call("HSET", keys.table(table_id), "record", encode_table(twin))


@pytest.mark.parametrize("game", ["KUMBHA", "CALABAZA"])
async def test_no_reply_or_tag_tells_twin_states_apart(service, guest, spectator, game):
    players, rng = [guest(name) for name in ("Ana", "Bo", "Cy")], Random(1)
    table = play(players, seat_all(players, game, seed="twins"), moves=9)
    for seat, viewer in [*enumerate(players), (None, spectator)]:
        before = everything_seen(viewer, table)
        await swap_secrets(service, table["id"], seat, rng)
        assert everything_seen(viewer, table) == before


async def test_the_comparison_does_notice_a_viewers_own_secrets(service, guest):
    players = [guest(), guest()]
    table = players[0].table(seat_all(players, seed="twins"))
    before = everything_seen(players[0], table)
    await swap_secrets(service, table["id"], 1, Random(1))
    assert everything_seen(players[0], table)[2][1] != before[2][1]


def test_the_seed_and_the_order_of_a_pick_stay_with_their_owner(guest, spectator):
    players = [guest(), guest()]
    table_id = seat_all(players, "CALABAZA", seed="secret seed", calabaza={"deck": {"cats": 10}})
    path, picker = f"/tables/{table_id}", None
    while picker is None:
        mover = players[players[0].table(table_id)["toAct"]]
        table = mover.table(table_id)
        notations = [move["notation"] for move in table["legalMoves"]]
        mover.move(table, "cat" if "cat" in notations else notations[0])
        picker = mover if notations[0].startswith("pick:") else None

    for viewer in (*players, spectator):
        with Rest(viewer).stream(f"{path}/stream", afterVersion=0) as messages:
            streamed = str(messages.next())
        read = [Rest(viewer).request("GET", path + part).text for part in ("/events", "/record")]
        if viewer is not spectator:
            read.append(Rest(viewer).request("GET", "/me/export").text)
            read.append(viewer.query("{ exportMyData { json } }")["json"])
        for text in (streamed, *read):
            assert ("pick:" in text) == (viewer is picker)
            assert "secret seed" not in text

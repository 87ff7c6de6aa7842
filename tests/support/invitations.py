"""Shorthand for invitations, blocks and a player's own lists."""

from tests.support.client import EVENT, seat_all

MINE = "id status version isInvited mySeat myRematch rematchTableId"


def done(client, mutation, **given):
    assert client.mutate(mutation, "done", **given) == {"done": True, "error": None}


def block(blocker, blocked):
    done(blocker, "blockPlayer", playerId=blocked.id)


def invite(host, *guests, seats=None, **given):
    """Opens a table that awaits the guests, and gives its id."""
    table_id = host.create(seats=seats or len(guests) + 1, **given)["id"]
    host.do("invitePlayers", tableId=table_id, playerIds=[guest.id for guest in guests])
    return table_id


def finished(*players, **given):
    table_id = seat_all(players[:2], **given)
    return players[0].do("resign", tableId=table_id)["id"]


def awaited(client, table_id):
    seats = client.table(table_id, "seats { awaited { name } }")["seats"]
    return [seat["awaited"] and seat["awaited"]["name"] for seat in seats]


def my_tables(client, **wanted):
    text = "query($f: MyTablesFilterInput) { myTables(filter: $f) { tables { id } } }"
    return [table["id"] for table in client.query(text, f=wanted)["tables"]]


def follow_mine(client):
    return client.subscribe(
        f"subscription {{ myTableUpdates {{ table {{ {MINE} }} events {{ {EVENT} }} }} }}"
    )


def next_of(updates, table_id):
    return updates.until(lambda update: update["table"]["id"] == table_id)["table"]

"""Shorthand for the daily deal."""

import random

from msgspec.structs import replace

from service.actions.bundle import ApiCaller
from service.model.tables import log
from tests.support.redis_server import wait_until

TRY = "day tableId status score { points totalLoss } ungradedDecisions rank rankedCount shareText"


def deal(client, game="KUMBHA", day=None):
    return client.query(
        f"""query($game: GameKind!, $day: String) {{ dailyDeal(game: $game, day: $day) {{
            day seats measure seed seedHash rankedCount endsAt closesAt revealsAt
            myStreak {{ current best }} myTry {{ {TRY} }}
        }} }}""",
        game=game,
        day=day,
    )


def standings(client, game="KUMBHA", **given):
    return client.query(
        """query($game: GameKind!, $day: String, $programs: Boolean! = false, $first: Int! = 50,
                 $after: String) {
            dailyStandings(game: $game, day: $day, programs: $programs, first: $first,
                           after: $after) {
                standings { rank player { id name } score { points totalLoss } tableId } nextCursor
            }
        }""",
        game=game,
        **given,
    )


def ranked(client, game="KUMBHA"):
    """The client's try, once it is on the board."""

    def is_listed():
        return client.id in [each["player"]["id"] for each in standings(client, game)["standings"]]

    wait_until(is_listed, "the try's score", seconds=240)
    return deal(client, game)["myTry"]


async def edit(service, table_id, change):
    """Gives a stored table the fields that `change` works out from it."""

    def apply(draft):
        draft.update(**change(draft.table))
        # A commit needs an event.
        draft.emit(log.PlayerChanged(None))

    await service.committer.change(table_id, apply)


async def start_briskly(service, client, game="KUMBHA"):
    """Opens a try whose bots do not pause, and gives its table's id."""
    table_id = client.do("startDaily", game=game)["id"]
    await edit(service, table_id, lambda t: {"setup": replace(t.setup, bot_delay_ms=0)})
    return table_id


def play_out(client, table_id, seed=0):
    choose = random.Random(seed).choice
    while True:
        table = client.wait_for(table_id, lambda t: t["isMyTurn"] or t["status"] != "PLAYING")
        if not table["isMyTurn"]:
            return table
        move, number = choose(table["legalMoves"])["notation"], table["moveCount"] + 1
        # A window may close first.
        client.mutate("playMove", tableId=table_id, move=move, moveNumber=number)


async def end_the_day(service, client, table_id):
    """As if the try were two days old. Gives its table once a worker has revealed it."""
    await edit(service, table_id, lambda t: {"daily": replace(t.daily, day=t.daily.day - 2)})
    wait_until(
        lambda: not client.table(table_id, "daily { isSealed }")["daily"]["isSealed"], "the reveal"
    )
    return client.table(table_id)


def caller_for(service, client):
    """The client's player, as a caller of the use cases in the test's process."""
    return ApiCaller(service.actions, client.token, None, "test")

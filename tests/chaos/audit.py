"""Compares what clients were told with what the service has stored."""

import asyncio
import json
from collections import Counter, defaultdict

import msgspec

from engine.dealer import hash_seed, seed_from_text
from engine.replay import replay
from service.model.players.player import Rating
from tests.chaos.clients import EVENT_FIELDS, Clients
from tests.chaos.matches import Match
from tests.chaos.serve import RULES

TABLE = """
query($id: ID!) {
  table(id: $id) {
    status version moveCount seats { player { id } }
    result { standings { seat ratingChange { before after } } }
  }
}
"""
EVENTS = f"""
query($id: ID!, $after: Int!) {{
  table(id: $id) {{ events(afterVersion: $after) {{ {EVENT_FIELDS} }} }}
}}
"""
RECORD = "query($id: ID!) { gameRecord(tableId: $id) { json } }"
RATINGS = "query($id: ID!) { playerRecord(playerId: $id) { ratings { game rating games } } }"


async def audit(clients: Clients, matches: list[Match]) -> Counter[str]:
    """`matches` are all that their players have played. Gives counts of what was checked."""
    tables = await asyncio.gather(*(_audit_table(clients, match) for match in matches))
    await _audit_ratings(clients, matches, tables)
    return Counter(
        {
            "tables": len(matches),
            "rated tables": sum(match.is_rated for match in matches),
            "timed tables": sum(match.turn_seconds is not None for match in matches),
            "simultaneous tables": sum(match.is_simultaneous for match in matches),
            "moves": sum(table["moveCount"] for table in tables),
            "moves acknowledged": sum(len(match.acknowledged) for match in matches),
            "events streamed": sum(len(events) for match in matches for events in match.streams),
        }
    )


async def _audit_table(clients: Clients, match: Match) -> dict:
    table = await clients.call(TABLE, id=match.table_id)
    assert table["status"] == "FINISHED", match.table_id

    log: list[dict] = []
    while page := (await clients.call(EVENTS, id=match.table_id, after=len(log)))["events"]:
        log += page
    assert [event["version"] for event in log] == list(range(1, table["version"] + 1))
    for events in match.streams:
        assert events == log, f"A subscriber of {match.table_id} saw another log"
    kinds = {event["__typename"] for event in log}
    assert "TurnTimedOutEvent" not in kinds, f"An attentive player timed out at {match.table_id}"
    numbers = [event["moveNumber"] for event in log if event["__typename"] == "MovePlayedEvent"]
    assert numbers == list(range(1, table["moveCount"] + 1))
    assert sum(event["__typename"] == "RatingsAppliedEvent" for event in log) == match.is_rated

    record = json.loads((await clients.call(RECORD, id=match.table_id))["json"])
    assert len(record["moves"]) == table["moveCount"]
    peoples_moves = {
        number: (move["seat"], move["move"])
        for number, move in enumerate(record["moves"], 1)
        if not move["byBot"]
    }
    assert peoples_moves == match.acknowledged, f"{match.table_id} lost or doubled a move"
    _assert_replays(record)
    return table


def _assert_replays(record: dict) -> None:
    game = RULES[record["game"]]
    assert hash_seed(record["seed"]) == record["seedHash"]
    options = msgspec.convert(record["options"], game.options_type)
    moves = [move["move"] for move in record["moves"]]
    *_, last = replay(game, len(record["seats"]), options, seed_from_text(record["seed"]), moves)
    result = game.result(last.state)
    everyone, recorded = range(len(record["seats"])), record["result"]
    assert list(result.winners) == list(everyone if recorded.get("isDraw") else recorded["winners"])
    assert list(result.scores) == record["result"]["scores"]


async def _audit_ratings(clients: Clients, matches: list[Match], tables: list[dict]) -> None:
    """A player's changes must form one chain, from a newcomer's rating to their present one."""
    changes = defaultdict(list)
    for match, table in zip(matches, tables, strict=True):
        for standing in table["result"]["standings"]:
            if match.is_rated and (player := table["seats"][standing["seat"]]["player"]):
                changes[player["id"], match.game].append(standing["ratingChange"])
    for (player_id, game), chain in changes.items():
        ratings = (await clients.call(RATINGS, id=player_id))["ratings"]
        (now,) = (rating for rating in ratings if rating["game"] == game)
        assert now["games"] == len(chain), f"{player_id}'s {game} games were not counted once"
        befores = [change["before"] for change in chain] + [now["rating"]]
        afters = [Rating().points] + [change["after"] for change in chain]
        assert sorted(befores) == sorted(afters), f"{player_id} lost a change of rating"

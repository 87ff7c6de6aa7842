"""Shorthand for hosting and playing tournaments through GraphQL."""

from tests.support.redis_server import wait_until

TOURNAMENT = """
    id name status isPublic isHost host { id } inviteCode myStatus isOpen playerCount round rounds
    startsAt nextRoundAt waitsForPlayersUntil endedAt turnSeconds
"""
STANDING = "rank player { id name } status points opponentsPoints weightedPoints wins games byes"
STANDINGS = f"""
    tournament {{ {TOURNAMENT} }} standings {{ {STANDING} }} nextCursor
    myStanding {{ {STANDING} }} myTableId hasBye
"""


def change(client, mutation, **given):
    """The tournament after a mutation that must succeed."""
    payload = client.mutate(mutation, f"tournament {{ {TOURNAMENT} }}", **given)
    assert payload["error"] is None, payload["error"]
    return payload["tournament"]


def wanted(rounds=1, table=None, **given):
    table = {"game": "KUMBHA", "seats": 2, "botDelayMs": 0, "turnSeconds": 3600} | (table or {})
    return {"table": table, "rounds": rounds, "breakSeconds": 0, **given}


def host(client, rounds=1, table=None, **given):
    return change(client, "createTournament", **wanted(rounds, table, **given))


def begin(clients, rounds=1, table=None, **given):
    """Has the first client host a tournament that the others enter, starts it, and gives its id."""
    made = host(clients[0], rounds, table, **given)
    for client in clients[1:]:
        change(client, "joinTournament", inviteCode=made["inviteCode"])
    change(clients[0], "startTournament", tournamentId=made["id"])
    return made["id"]


def withdraw(client, tournament_id):
    assert client.mutate("withdrawFromTournament", "done", tournamentId=tournament_id)["done"]


def standings(client, tournament_id, **page):
    return client.query(
        f"""query($id: ID!, $first: Int = 20, $after: String) {{
            tournamentStandings(tournamentId: $id, first: $first, after: $after) {{ {STANDINGS} }}
        }}""",
        id=tournament_id,
        **page,
    )


def standings_when(client, tournament_id, condition):
    wait_until(lambda: condition(standings(client, tournament_id)), "the tournament")
    return standings(client, tournament_id)


def finished(client, tournament_id):
    return standings_when(client, tournament_id, lambda now: now["tournament"]["endedAt"])


def pairings(client, tournament_id, number=None):
    return client.query(
        """query($id: ID!, $round: Int) {
            tournamentPairings(tournamentId: $id, round: $round, first: 100) {
                pairings { round tableId seats { player { id } isBot result points } }
            }
        }""",
        id=tournament_id,
        round=number,
    )["pairings"]


def seated(client, tournament_id, number):
    """The pairings of a round, once it has begun."""
    wait_until(lambda: pairings(client, tournament_id, number), f"round {number}")
    return pairings(client, tournament_id, number)


def ids_at(pairing):
    return [seat["player"] and seat["player"]["id"] for seat in pairing["seats"]]


def settle_round(clients, tournament_id, number):
    """Ends each game of a round by having all resign but the one who is first among the clients."""
    found = seated(clients[0], tournament_id, number)
    for pairing in found:
        here = [client for client in clients if client.id in ids_at(pairing)]
        has_bot = any(seat["isBot"] for seat in pairing["seats"])
        for loser in reversed(here[not has_bot :] if pairing["tableId"] else []):
            loser.do("resign", tableId=pairing["tableId"])
    return found


def points_by_id(report):
    return {row["player"] and row["player"]["id"]: row["points"] for row in report["standings"]}


def follow(client, tournament_id):
    return client.subscribe(
        f"subscription($id: ID!) {{ tournamentUpdates(tournamentId: $id) {{ {STANDINGS} }} }}",
        id=tournament_id,
    )

"""Plays a tournament on a Cluster while its processes are killed, then audits it."""

import asyncio
import itertools
import random
import secrets
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Annotated

import typer
import uvloop

from tests.chaos.clients import Clients
from tests.chaos.faults import SETTINGS, restart
from tests.support.processes import Node, Worker, running
from tests.support.redis_server import RedisServer
from tests.support.redis_topologies import PLAIN, cluster
from tests.support.webhooks import Receiver

TYPES = ("tournament.round_started", "tournament.round_ended", "tournament.ended")
POLL_SECONDS = 0.3
SECONDS_FOR_A_ROUND = 180

CREATE = """mutation($input: CreateTournamentInput!) {
  createTournament(input: $input) { tournament { id inviteCode } error { code } }
}"""
JOIN = "mutation($code: String) { joinTournament(input: {inviteCode: $code}) { error { code } } }"
RESIGN = "mutation($id: ID!) { resign(input: {tableId: $id}) { error { code } } }"
REPORT = """query($id: ID!) {
  tournamentStandings(tournamentId: $id, first: 1) {
    tournament { round endedAt } myTableId myStanding { points games byes }
  }
}"""
ROUND = "query($id: ID!) { tournament(tournamentId: $id) { round } }"
PAIRINGS = """query($id: ID!, $player: ID) {
  tournamentPairings(tournamentId: $id, playerId: $player) { pairings { round tableId } }
}"""
SEAT = "query($id: ID!) { table(id: $id) { mySeat } }"
MY_TABLES = "{ myTables(first: 100) { tables { id mySeat result { winners } } } }"


class Contest:
    """A tournament with an odd number of players. At each table the first seat resigns."""

    def __init__(self, clients: Clients, players: Sequence[tuple[str, str]], rounds: int) -> None:
        self.clients, self.players, self.rounds = clients, players, rounds
        self.id = ""
        # By player and round, every table to which they were ever sent.
        self.sent_to: defaultdict[tuple[str, int], set[str]] = defaultdict(set)

    async def open(self) -> str:
        wanted = {
            "table": {"game": "KUMBHA", "seats": 2, "turnSeconds": 3600},
            "rounds": self.rounds,
            "maxPlayers": len(self.players),
            "breakSeconds": 0,
            "oddPlayers": "BYES",
            "requestId": "only",
        }
        made = (await self.clients.mutate(CREATE, self.players[0][0], input=wanted))["tournament"]
        self.id = made["id"]
        return made["inviteCode"]

    async def attend(self, token: str, player_id: str, code: str) -> None:
        clients = self.clients
        await clients.mutate(JOIN, token, code=code)
        while not (report := await clients.call(REPORT, token, id=self.id))["tournament"][
            "endedAt"
        ]:
            seen = self.sent_to[player_id, report["tournament"]["round"]]
            if (table_id := report["myTableId"]) and table_id not in seen:
                seen.add(table_id)
                if (await clients.call(SEAT, token, id=table_id))["mySeat"] == 0:
                    await clients.mutate(RESIGN, token, id=table_id)
            await asyncio.sleep(POLL_SECONDS)

    async def audit(self) -> Counter[str]:
        """Hold each player's standing to the tables at which they really sat."""
        counts: Counter[str] = Counter()
        for token, player_id in self.players:
            page = await self.clients.call(PAIRINGS, token, id=self.id, player=player_id)
            paired = {each["round"]: each["tableId"] for each in page["pairings"]}
            assert [each["round"] for each in page["pairings"]] == [*range(1, self.rounds + 1)]
            for number, table_id in paired.items():
                assert self.sent_to[player_id, number] <= {table_id}, "A round was paired twice"
            tables = (await self.clients.call(MY_TABLES, token))["tables"]
            assert sorted(each["id"] for each in tables) == sorted(filter(None, paired.values()))
            wins = sum(each["mySeat"] in each["result"]["winners"] for each in tables)
            byes = self.rounds - len(tables)
            standing = (await self.clients.call(REPORT, token, id=self.id))["myStanding"]
            assert standing == {"points": wins + byes, "games": len(tables), "byes": byes}
            counts.update(games=wins, byes=byes)
        assert counts["games"] == self.rounds * (len(self.players) // 2)
        return counts


async def kill_workers_as_they_seat(
    contest: Contest, workers: Sequence[Worker], struck: Counter[str]
) -> None:
    """Kill every worker as soon as a round is paired, when its tables are being opened."""
    token = contest.players[0][0]
    for number in range(1, contest.rounds + 1):
        while (await contest.clients.call(ROUND, token, id=contest.id))["round"] < number:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        await asyncio.gather(*map(restart, workers))
        struck["workers killed after pairing"] += 1


async def kill_at_random(
    victims: Sequence[Node | RedisServer], dice: random.Random, over: asyncio.Event, struck: Counter
) -> None:
    turns = (dice.sample(victims, len(victims)) for _ in itertools.count())
    for victim in itertools.chain.from_iterable(turns):
        # A Cluster refuses all work while a shard is away, and for two seconds after it is back.
        await asyncio.sleep(dice.uniform(4, 10))
        if isinstance(victim, RedisServer):
            victim.kill()
            await asyncio.to_thread(victim.start)
        else:
            await restart(victim)
        struck["shards killed" if isinstance(victim, RedisServer) else "nodes killed"] += 1
        if over.is_set():
            return


async def weather_tournament(seed: int, players: int, rounds: int) -> Counter[str]:
    """Counts of what happened. Raises AssertionError if anything was lost or doubled."""
    struck: Counter[str] = Counter()
    with ExitStack() as stack:
        shards = stack.enter_context(cluster(PLAIN, "appendonly yes", "appendfsync always"))
        receiver = stack.enter_context(Receiver())
        settings = SETTINGS | shards.settings | receiver.settings
        settings["webhook_extra_types"] = ",".join(TYPES)
        nodes = [Node(shards.url, bots=False, **settings) for _ in range(2)]
        workers = [Worker(shards.url, **settings) for _ in range(2)]
        stack.enter_context(running(*nodes, *workers))
        async with Clients(*(node.url for node in nodes), seed=seed) as clients:
            contest = Contest(
                clients, [await clients.sign_in() for _ in range(players | 1)], rounds
            )
            code, over = await contest.open(), asyncio.Event()
            async with asyncio.timeout(SECONDS_FOR_A_ROUND * rounds), asyncio.TaskGroup() as tasks:
                victims = [*nodes, *shards.servers]
                tasks.create_task(kill_at_random(victims, random.Random(seed), over, struck))
                tasks.create_task(kill_workers_as_they_seat(contest, workers, struck))
                await asyncio.gather(*(contest.attend(*each, code) for each in contest.players))
                over.set()
            counts = await contest.audit()
        await asyncio.to_thread(receiver.wait_for, "tournament.ended")
        told = [(h["type"], h["data"]["round"]) for h in receiver.hooks() if h["type"] in TYPES]
        each_round = [(kind, number) for number in range(1, rounds + 1) for kind in TYPES[:2]]
        assert told == [*each_round, (TYPES[2], rounds)], told
        for process in (*nodes, *workers):
            failures = [line for line in process.logs.splitlines() if '"level":"error"' in line]
            assert not failures, failures[0]
    return counts + struck + clients.tally


def main(
    players: Annotated[int, typer.Option(help="It is made odd, so that there are byes.")] = 61,
    rounds: int = 8,
    seed: Annotated[int | None, typer.Option(help="Fixes the faults.")] = None,
) -> None:
    seed = secrets.randbelow(10**6) if seed is None else seed
    print(f"Playing a tournament of {rounds} rounds on a Cluster with seed {seed}", flush=True)
    for name, count in uvloop.run(weather_tournament(seed, players, rounds)).items():
        print(f"{count:>8,}  {name}")
    print("No round was paired twice, and no result was lost or doubled.")


if __name__ == "__main__":
    typer.run(main)

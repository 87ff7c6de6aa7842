"""What waiting for a replica costs."""

import statistics
from functools import partial

from benchmarks.service.deployment import DURABILITY, deployed
from benchmarks.service.games import kumbha_games
from benchmarks.service.load import paced, play_games, side_by_side
from benchmarks.service.moves import PACED_TABLES, TABLES
from benchmarks.service.report import show, show_cost, show_delays
from tests.support.redis_topologies import replica_of

ROUNDS = 3


async def replica() -> bool:
    """A move's CPU and delay on a Redis with a replica, against one without."""
    async with deployed() as alone, deployed() as followed:
        with replica_of(followed.redis, *DURABILITY):
            sides = {"no replica": alone, "one replica": followed}
            games = kumbha_games(TABLES)
            for side in sides.values():
                await play_games(side, games)
            plays = {name: partial(play_games, side, games) for name, side in sides.items()}
            for name, cost in (await side_by_side(plays, ROUNDS)).items():
                show_cost(name, cost)
            tails: dict[str, list[float]] = {name: [] for name in sides}
            for _ in range(ROUNDS):
                for name, side in sides.items():
                    async with side.seat(kumbha_games(PACED_TABLES)) as sittings:
                        tails[name].append(show_delays(name, *await paced(side, sittings)))
    for name, each in tails.items():
        show(f"median p99, {name}", f"{statistics.median(each):.0f} ms")
    return True

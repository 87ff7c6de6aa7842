"""Times the cases on both services, and reports the worst first."""

from collections.abc import Collection, Sequence
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.service.load import Cost, side_by_side
from benchmarks.service.report import judge
from benchmarks.service.wide.cases import CASES, Case
from benchmarks.service.wide.population import SIZES
from benchmarks.service.wide.scene import Scene, staged
from benchmarks.service.wide.serve import GAMES
from benchmarks.service.wide.surface import Surface
from benchmarks.service.wire import require

ROUNDS, REQUESTS_A_ROUND = 3, 5
# The most milliseconds on the large service, and the most times the small service's cost.
MOST_MS = {"leaderboard": 5, "operatorFindPlayers": 20}
MOST_GROWTH = {"lobby": 2, "quickMatch": 2}


class Row(NamedTuple):
    case: Case
    api: str
    game: str
    small: Cost
    large: Cost

    @property
    def growth(self) -> float:
        return self.large.cpu / self.small.cpu

    def __str__(self) -> str:
        figures = f"{self.large.cpu:9.2f} {self.large.redis:8.2f} {self.small.cpu:8.2f}"
        return f"{figures} {self.growth:6.1f}  {self.api:<8} {self.game:<7} {self.case.label}"


def unknown_operations(surface: Surface) -> set[str]:
    """Return the operations that have no case, and those of cases that the service lacks."""
    return surface.operations ^ {case.operation for case in CASES}


async def wide(only: Collection[str] = (), saved: Path | None = None) -> bool:
    """Every query, mutation and route, on a small service and on a large one."""
    surface = Surface()
    unknown = unknown_operations(surface) | (set(only) - surface.operations)
    require(not unknown, f"these operations are not known: {', '.join(sorted(unknown))}")
    async with AsyncExitStack() as stack:
        scenes = [
            await stack.enter_async_context(staged(size, surface, saved and saved / name))
            for name, size in SIZES.items()
        ]
        cases = [case for case in CASES if not only or case.operation in only]
        rows = [row for case in cases for row in await _rows_of(case, scenes)]
    print(f"{'large, ms':>9} {'in Redis':>8} {'small':>8} {'growth':>6}")
    print(*sorted(rows, key=lambda row: -row.large.cpu), sep="\n")
    verdicts = [_is_met(operation, rows) for operation in MOST_MS | MOST_GROWTH]
    return all(verdicts)


async def _rows_of(case: Case, scenes: Sequence[Scene]) -> list[Row]:
    rows, apis = [], scenes[0].surface.apis_of(case.operation)
    depends_on_game = "game" in await case.situation(scenes[0], GAMES[0].upper())
    for game in GAMES if depends_on_game else GAMES[:1]:
        for api in apis[:1] if case.is_long else apis:
            rounds = {
                name: partial(time_round, scene, case, api, game)
                for name, scene in zip(SIZES, scenes, strict=True)
            }
            if not case.is_long:
                for warm_up in rounds.values():
                    await warm_up(requests=1)
            costs = await side_by_side(rounds, 1 if case.is_long else ROUNDS)
            rows.append(Row(case, api, game if depends_on_game else "", *costs.values()))
    return rows


async def time_round(
    scene: Scene, case: Case, api: str, game: str, requests: int = REQUESTS_A_ROUND
) -> Cost:
    asks = []
    for _ in range(1 if case.is_long else requests):
        facts = await case.situation(scene, game.upper())
        given = case.given | {name: facts[name] for name in case.passes}
        asks.append((scene.surface.request(api, case.operation, given, facts), facts))
    return await scene.time(asks)


def _is_met(operation: str, rows: list[Row]) -> bool:
    own = [row for row in rows if row.case.operation == operation]
    if not own:
        return True
    if operation in MOST_MS:
        worst = max(row.large.cpu for row in own)
        return judge(f"{operation}, at worst", worst, MOST_MS[operation], " ms")
    worst = max(row.growth for row in own)
    return judge(f"{operation}'s growth, at worst", worst, MOST_GROWTH[operation], " times")

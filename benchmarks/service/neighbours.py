"""What one heavy client costs everyone else.

`python -m benchmarks.service.neighbours legal_moves` runs only the loads that it names.
"""

import statistics
import sys
from collections.abc import Container

import uvloop

from benchmarks.service.deployment import DURABILITY
from benchmarks.service.hanging_game import CATALOGUE
from benchmarks.service.neighbours_loads import LOADS
from benchmarks.service.neighbours_scene import Scene
from benchmarks.service.neighbours_work import WORK_LOADS
from benchmarks.service.report import judge, show
from service.model.settings import Settings
from service.process.wiring import open_service
from tests.support.redis_server import RedisServer


async def neighbours(only: Container[str] = ()) -> bool:
    """Another player's waits, and the node's growth, beside one heavy client."""
    unlimited = Settings(rate_limits=False, redis_timeout_seconds=60)
    met = []
    for load in (*LOADS, *WORK_LOADS):
        if only and load.__name__ not in only:
            continue
        with RedisServer(*DURABILITY) as redis:
            async with open_service(unlimited, redis.url, CATALOGUE) as backstage:
                scene = Scene(redis.url, backstage)
                await load(scene)
        show(load.__doc__, f"({scene.seconds:.1f} s)")
        show("  another player's median wait", f"{statistics.median(scene.waits_ms):.1f} ms")
        met += [
            judge("  their longest wait", max(scene.waits_ms), 100, " ms"),
            judge("  the most CPU between turns of the loop", scene.held_ms, 100, " ms"),
            judge("  the node's growth at its peak", scene.growth_mb, 50, " MB"),
            *(judge(f"  {what}", *target) for what, *target in scene.targets),
        ]
        for what, figure in scene.notes.items():
            show(f"  {what}", figure)
    return all(met)


if __name__ == "__main__":
    sys.exit(not uvloop.run(neighbours(sys.argv[1:])))

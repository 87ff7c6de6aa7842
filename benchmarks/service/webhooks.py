"""What a move costs when it also causes a webhook."""

import asyncio
from functools import partial

from benchmarks.service.load import Cost, side_by_side
from benchmarks.service.report import judge, show
from benchmarks.service.wide import situations
from benchmarks.service.wide.population import SIZES
from benchmarks.service.wide.scene import Scene, staged
from benchmarks.service.wide.serve import GAMES
from benchmarks.service.wide.surface import REST, Surface
from tests.support.redis_server import wait_until
from tests.support.webhooks import Receiver

ROUNDS, MOVES_A_ROUND = 5, 20
# Long enough for a node to load its bots, and to send what the setting up caused.
_STARTING_SECONDS, _SETTLING_SECONDS = 10, 0.5


async def webhook_move() -> bool:
    """CPU for a move over REST and the delivery of its webhook, in Kumbha and in a plug-in."""
    with Receiver(keeps_connections=True) as receiver:
        async with staged(SIZES["small"], Surface(), None, bots=True, **receiver.settings) as scene:
            await asyncio.sleep(_STARTING_SECONDS)
            rounds = {game: partial(_time_moves, scene, receiver, game) for game in GAMES}
            costs = await side_by_side(rounds, ROUNDS)
    for game, cost in costs.items():
        show(game, f"{cost.cpu:.2f} ms of CPU")
    built_in, plug_in = (cost.cpu for cost in costs.values())
    return judge("the plug-in against Kumbha", plug_in / built_in, 1.5, " times")


async def _time_moves(scene: Scene, receiver: Receiver, game: str) -> Cost:
    tables = [await situations.playing(scene, game.upper()) for _ in range(MOVES_A_ROUND)]
    asks = [(scene.surface.request(REST, "playMove", {}, facts), facts) for facts in tables]
    await asyncio.sleep(_SETTLING_SECONDS)
    expected = len(receiver.requests) + len(asks)
    delivered = asyncio.to_thread(
        wait_until, lambda: len(receiver.requests) >= expected, "webhooks"
    )
    return await scene.time(asks, delivered)

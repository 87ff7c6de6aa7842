"""What one client can ask of the workers, and how late that makes another player's work."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable

from ai.levels import Level
from benchmarks.service.games import SEATS, kumbha_games
from benchmarks.service.hanging_game import HANGING
from benchmarks.service.neighbours_loads import bot_lateness_ms, table_after
from benchmarks.service.neighbours_scene import Scene
from benchmarks.service.wire import require
from service.model.tables.setup import Setup
from service.model.work import Notice
from tests.support.in_process import open_table, signed_in, table_when
from tests.support.webhooks import SECRET

_BOT_MOVES = 15
_QUIET_SECONDS = 4


async def _finished_games(scene: Scene, count: int) -> list[str]:
    (script,) = kumbha_games(1)
    setup = Setup(SEATS, bots=(Level.RANDOM,) * SEATS)
    return [await table_after(scene, script, len(script.turns), setup) for _ in range(count)]


async def _review_lateness(scene: Scene, table_id: str) -> float:
    """Returns the seconds that a newcomer waits for a review, beyond the CPU time that it took."""
    player, began = await signed_in(scene.backstage), time.perf_counter()
    cpu_before = scene.cpu_seconds()
    while not (review := (await player.actions.coach.reviews.ask(player, table_id, 0))[2]):  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    others = scene.cpu_seconds() - cpu_before - review.cpu_seconds
    scene.note(
        "the node's CPU during their review",
        f"{review.cpu_seconds:.1f} s on it, {others:.1f} s on the rest",
    )
    return time.perf_counter() - began - review.cpu_seconds


async def _rating_wait_ms(scene: Scene) -> int:
    host, guest = await signed_in(scene.backstage), await signed_in(scene.backstage)
    table = await open_table(host, rated=True)
    await guest.actions.seating.joining.join_table(guest, table.id, None)
    await guest.actions.play.playing.resign(guest, table.id)
    rated = await table_when(scene.backstage, table.id, lambda each: not each.awaits_ratings)
    return rated.updated_at - rated.ended_at


async def _beside(
    scene: Scene, start_load: Callable[[], Awaitable[None]], **settings: object
) -> None:
    """Starts a load on a node with a worker, and times another player's work."""
    (reviewed,) = await _finished_games(scene, 1)
    async with scene.watched(bots=True, **settings):
        await start_load()
        scene.targets += [
            ("their bot is late by", await bot_lateness_ms(scene, _BOT_MOVES), 1000, " ms"),
            ("their rating waits", await _rating_wait_ms(scene), 1000, " ms"),
            ("their review is late by", await _review_lateness(scene, reviewed), 10, " s"),
        ]
        overdue_ms = (await scene.backstage.work.backlog()).oldest_due_ms
        scene.note("the oldest due work", f"{overdue_ms / 1000:.1f} s")
        async with scene.http("none") as http:
            lines = (await http.get("/metrics")).text.splitlines()
    fallbacks = (line for line in lines if line.startswith("sobremesa_bot_fallbacks_total"))
    scene.note("moves left to a heuristic", f"{sum(float(f.split()[-1]) for f in fallbacks):.0f}")


async def _crowd(scene: Scene, **setup: object) -> None:
    async def open_tables() -> None:
        for _ in range(2):
            host = await signed_in(scene.backstage)
            for _ in range(100):
                bots = (Level.EXPERT,) * 4
                await open_table(host, seats=4, bots=bots, seed="a", bot_seed="a", **setup)

    await _beside(scene, open_tables)


async def seeded_experts(scene: Scene) -> None:
    """200 tables of four EXPERT bots with a seed and no delay"""
    await _crowd(scene)


async def quick_bots(scene: Scene) -> None:
    """The same with strength 9"""
    await _crowd(scene, strength=9)


async def hanging_plug_in(scene: Scene) -> None:
    """Tables of a plug-in whose heuristic hangs, three with people and three of bots alone"""

    async def open_tables() -> None:
        host = await signed_in(scene.backstage)
        for _ in range(3):
            await open_table(host, HANGING.key, bots=(Level.MEDIUM,) * 2)
            table = await open_table(host, HANGING.key, bots=(Level.MEDIUM,))
            if table.to_act == 0:
                await host.actions.play.playing.play_move(host, table.id, "stand", 1)

    await _beside(scene, open_tables)


async def many_reviews(scene: Scene) -> None:
    """Ten guests who ask for six reviews each"""
    games = await _finished_games(scene, 60)

    async def ask() -> None:
        for _ in range(10):
            guest = await signed_in(scene.backstage)
            for _ in range(6):
                await guest.actions.coach.reviews.ask(guest, games.pop(), 0)

    await _beside(scene, ask)


async def hanging_receiver(scene: Scene) -> None:
    """A receiver of webhooks that hangs, with 1,000 outboxes waiting"""
    held: list[asyncio.StreamWriter] = []

    async def scripts_so_far() -> int:
        counts = await scene.backstage.connection.call("INFO", "commandstats")
        return int(re.findall(r"cmdstat_evalsha\D+(\d+)", str(counts))[0])

    async def queue_webhooks() -> None:
        for number in range(1000):
            await scene.backstage.outbox.add_alone(Notice(f"msg_{number}", "{}"), 600_000)
        await asyncio.sleep(1)
        before = await scripts_so_far()
        await asyncio.sleep(_QUIET_SECONDS)
        rate = (await scripts_so_far() - before) / _QUIET_SECONDS
        require(held, "no webhook was sent")
        scene.targets.append(("scripts a second, 32 of them sweeps", rate, 100, ""))

    async with await asyncio.start_server(
        lambda _, out: held.append(out), "127.0.0.1", 0
    ) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        try:
            await _beside(scene, queue_webhooks, webhook_url=url, webhook_secret=SECRET)
        finally:
            for connection in held:
                connection.close()


WORK_LOADS = (seeded_experts, quick_bots, hanging_plug_in, many_reviews, hanging_receiver)

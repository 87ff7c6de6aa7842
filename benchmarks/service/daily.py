"""Measures the CPU of a try at the daily deal, from its opening to its score, and the scores.

Run `python -m benchmarks.service.daily GAME LEVEL... --tries N`. A bot of each level plays the
person, on the same N deals. The use cases and a worker run in this process, without HTTP.
"""

import argparse
import asyncio
import time
from statistics import fmean

from ai import bots, warmup
from ai.levels import Level
from service.model.daily import PLAYERS_SEAT, Deal, Score, day_of
from service.model.settings import Settings
from service.process.wiring import Service, open_service
from service.store import keys
from service.tables.daily.tries import seats_for
from service.worker.bots.observing import Observer
from tests.support.in_process import signed_in, working
from tests.support.redis_server import RedisServer

_POLL_SECONDS = 0.5


async def _measure(service: Service, game: str, level: Level, count: int) -> str:
    hosted, starting = service.catalogue[game], service.actions.daily.starting
    observer, day, choosing = Observer(service.tables), day_of(service.clock.now()), 0.0
    dealing = asyncio.Lock()

    async def one_try(number: int) -> Score:
        nonlocal choosing
        caller = await signed_in(service)
        deal = Deal(f"deal {number}", "bots", hosted.rules.rules_version, seats_for(hosted))
        async with dealing:
            await service.connection.call("DEL", keys.daily(game, day, "deal"))
            await starting.deals.settle(game, day, deal)
            table = (await starting.start(caller, game)).table
        while table.is_open:
            if table.must_decide(PLAYERS_SEAT):
                seen, began = await observer.observe(table, PLAYERS_SEAT), time.thread_time()
                move = bots.choose_repeatably(seen, level, table.move_count).notation
                choosing += time.thread_time() - began
                play = service.actions.play.playing.play_move
                table = (await play(caller, table.id, move, table.move_count + 1)).table
            else:
                await asyncio.sleep(_POLL_SECONDS)
                table = (await starting.opening.reader.load_visible(caller, table.id)).table
        while True:
            played = await service.daily_tries.find((await caller.account()).id, game, day)
            if played and played.score:
                return played.score
            await asyncio.sleep(_POLL_SECONDS)

    began = time.process_time()
    scores = await asyncio.gather(*map(one_try, range(count)))
    seconds = (time.process_time() - began - choosing) / count
    return (
        f"{level}: points {[each.points for each in scores]}, "
        f"{fmean(each.decisions for each in scores):.0f} decisions, "
        f"{sum(each.ungraded for each in scores)} ungraded in all, "
        f"CPU {seconds:.1f} s a try, {seconds * 10_000 / 3600:.1f} h for 10,000"
    )


async def _run(url: str, game: str, levels: list[Level], count: int) -> None:
    async with open_service(Settings(rate_limits=False), url) as service, working(service):
        for level in levels:
            print(await _measure(service, game, level, count), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("levels", nargs="+", type=Level)
    parser.add_argument("--tries", type=int, default=4)
    given = parser.parse_args()
    warmup.warm_up()
    with RedisServer() as redis:
        asyncio.run(_run(redis.url, given.game, given.levels, given.tries))


if __name__ == "__main__":
    main()

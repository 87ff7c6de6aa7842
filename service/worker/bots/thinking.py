"""Runs the bots off the event loop, and shares out thinking time when many wait for it."""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import TypeVar

from ai import bots, warmup
from ai.levels import THINK_MS, Level
from ai.observation import Observation
from ai.reasons import Reason
from ai.rungs import QUICK_PLAYOUTS, RUNGS
from ai.strategy import NO_STRATEGY, Strategy
from engine.game import Move
from service import tracing
from service.model.catalogue import Catalogue
from service.runtime import metrics
from service.worker.bots.search_processes import SearchProcesses

logger = logging.getLogger(__name__)

T = TypeVar("T")

MIN_SEARCH_SECONDS = 0.002
OVERRUN_SECONDS = 2.0
# How long work that needs the compiled search waits before it looks again.
WARM_UP_PAUSE_MS = 500
# A seeded search must run all its playouts, also on a busy machine. This fits the usual lease.
_SEEDED_SECONDS = 6.0
# A step of a review takes a second or two of CPU at most, but gets only what live moves leave.
_STUDY_SECONDS = 30.0
# A search with less than this share of its level's time counts as cut short.
FULL_SHARE = 0.8
# A thread cannot be stopped, so these stand in for any that an overrunning bot still holds.
_SPARE_THREADS = 4


def share_of_time(usual: float, available: float, waiting_per_thread: float) -> float:
    """Return the seconds for one search, such that those waiting behind it can also be on time."""
    return max(MIN_SEARCH_SECONDS, min(usual, available / (1 + waiting_per_thread)))


class Thinker:
    def __init__(self, threads: int, catalogue: Catalogue) -> None:
        self._threads = threads
        self._catalogue = catalogue
        self._pool = ThreadPoolExecutor(2 * threads + _SPARE_THREADS, thread_name_prefix="bot")
        plain = [game.strategy for game in catalogue if _is_plain_python(game.strategy)]
        self._processes = SearchProcesses(threads, plain)
        # Reviews have their own, so that a move never waits for one.
        self._study_process = SearchProcesses(1, plain)
        self._turns = asyncio.Semaphore(threads)
        self._next_unattended = asyncio.Lock()
        # The searches for people that are waiting or running, and those running for bots alone.
        self._for_people = 0
        self._for_bots = 0
        self._search_ended = asyncio.Event()

    def start_warming(self) -> None:
        self._processes.start_one()
        threading.Thread(
            target=_warm_up, args=[self._catalogue], name="warm-up", daemon=True
        ).start()

    def can_search(self, strategy: Strategy) -> bool:
        """Tell whether a strategy's compiled search, if it has one, is ready."""
        return not strategy.planner or warmup.is_warm()

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        self._processes.close()
        self._study_process.close()

    async def choose(
        self,
        observation: Observation,
        strategy: Strategy,
        level: Level,
        within: float,
        *,
        has_people: bool = True,
        strength: int | None = None,
        seed: int | None = None,
    ) -> Move:
        """Return a bot's move, which would be late after `within` seconds.

        With a `strength`, `level` is the nearest one. With a `seed`, it is never cut short.
        If the bot fails or overruns, the heuristic moves in its place.
        """
        if len(observation.legal_moves) == 1:
            return observation.legal_moves[0]
        try:
            usual = _usual_seconds(level, strength, strategy)
            async with self._time_for(usual, within, has_people) as granted:
                seconds = granted if seed is None else usual
                effort = min(1, seconds / (FULL_SHARE * usual)) if usual else None
                with _observed(observation.game, level, effort, has_people):
                    if strength:
                        choose = partial(
                            bots.choose_at_strength,
                            observation,
                            strength,
                            effort=effort or 1,
                            seed=seed,
                            strategy=strategy,
                        )
                    elif seed is not None:
                        choose = partial(
                            bots.choose_repeatably, observation, level, seed, strategy=strategy
                        )
                    else:
                        choose = partial(
                            bots.choose_move, observation, level, seconds=seconds, strategy=strategy
                        )
                    allowed = seconds if seed is None else _SEEDED_SECONDS
                    move = await self._run(choose, strategy, allowed)
            if move in observation.legal_moves:
                return move
            _report_fallback(observation, level, "illegal", None)
        except Exception as error:
            reason = "overrun" if isinstance(error, TimeoutError) else "error"
            _report_fallback(observation, level, reason, error)
        return await self._fall_back(observation, strategy)

    async def advise(
        self, observation: Observation, strategy: Strategy, count: int
    ) -> list[bots.Advice]:
        async with self._time_for(THINK_MS[Level.EXPERT] / 1000, 0, has_people=True) as seconds:
            advise = partial(
                bots.advise, observation, count=count, seconds=seconds, strategy=strategy
            )
            return await self._run(advise, strategy, seconds)

    async def explain(
        self, observation: Observation, strategy: Strategy, moves: list[Move]
    ) -> list[Reason | None]:
        """Return each move's reason. If the game fails to give them, there are none."""
        try:
            return await self._run(partial(_explain, observation, strategy, moves), strategy, 0)
        except Exception:
            logger.exception("a hint was left without reasons", extra={"game": observation.game})
            return [None] * len(moves)

    async def study(self, think: Callable[[], T], strategy: Strategy) -> T:
        """Run one step of a review, once a thread is needed by no table with people."""
        async with self._turn_for_bots():
            if _is_plain_python(strategy):
                return await self._study_process.run(think, _STUDY_SECONDS)
            return await self._run(think, strategy, _STUDY_SECONDS)

    @asynccontextmanager
    async def _time_for(
        self, usual: float, within: float, has_people: bool
    ) -> AsyncIterator[float]:
        """Wait for a free thread, and give the seconds for which the search may use it."""
        if not usual:
            yield 0
            return
        deadline = time.monotonic() + max(within, usual)
        async with self._turn_for_people() if has_people else self._turn_for_bots():
            waiting = max(0, self._for_people - self._threads) if has_people else 0
            yield share_of_time(usual, deadline - time.monotonic(), waiting / self._threads)

    @asynccontextmanager
    async def _turn_for_people(self) -> AsyncIterator[None]:
        """Wait behind other people only. A search for bots alone that has begun ends alongside."""
        self._for_people += 1
        try:
            async with self._turns:
                yield
        finally:
            self._for_people -= 1
            self._search_ended.set()

    @asynccontextmanager
    async def _turn_for_bots(self) -> AsyncIterator[None]:
        """Wait until a thread is needed by no table with people."""
        async with self._next_unattended:
            while self._for_people + self._for_bots >= self._threads:
                self._search_ended.clear()
                await self._search_ended.wait()
        self._for_bots += 1
        try:
            yield
        finally:
            self._for_bots -= 1
            self._search_ended.set()

    async def _run(self, think: Callable[[], T], strategy: Strategy, seconds: float) -> T:
        if _is_plain_python(strategy):
            return await self._processes.run(think, seconds + OVERRUN_SECONDS)
        async with asyncio.timeout(seconds + OVERRUN_SECONDS):
            return await asyncio.get_running_loop().run_in_executor(self._pool, think)

    async def _fall_back(self, observation: Observation, strategy: Strategy) -> Move:
        if _is_plain_python(strategy):
            # Its heuristic may be what failed, and must not run in this process.
            strategy = NO_STRATEGY
        try:
            return await asyncio.to_thread(bots.heuristic_move, observation, strategy=strategy)
        except Exception:
            logger.exception("the heuristic failed too", extra={"game": observation.game})
            return observation.legal_moves[0]


def _explain(
    observation: Observation, strategy: Strategy, moves: list[Move]
) -> list[Reason | None]:
    return [strategy.explain(observation, move) for move in moves]


def _is_plain_python(strategy: Strategy) -> bool:
    return strategy.rules is not None


def _usual_seconds(level: Level, strength: int | None, strategy: Strategy) -> float:
    """Return the time to set aside for a move; 0 if it is too quick to queue or to cut short."""
    if strength and not _is_plain_python(strategy) and RUNGS[strength].playouts <= QUICK_PLAYOUTS:
        return 0
    return THINK_MS[strategy.effective_level(level)] / 1000


@contextmanager
def _observed(game: str, level: Level, effort: float | None, has_people: bool) -> Iterator[None]:
    """Count, time and trace a bot's thinking. `effort` is its share of a full search, if any."""
    is_cut_short = effort is not None and effort < 1
    if effort is not None:
        label = "people" if has_people else "bots"
        metrics.BOT_SEARCHES.labels(label).inc()
        metrics.BOT_SEARCHES_CUT_SHORT.labels(label).inc(is_cut_short)
    attributes: tracing.Attributes = {
        "sobremesa.game": game,
        "sobremesa.bot.level": level.value,
        "sobremesa.bot.cut_short": is_cut_short,
    }
    with metrics.BOT_SECONDS.labels(game, level).time(), tracing.span("bot think", attributes):
        yield


def _warm_up(catalogue: Catalogue) -> None:
    try:
        if any(game.strategy.planner for game in catalogue):
            warmup.warm_up([(game.rules, game.strategy) for game in catalogue])
    except Exception:
        logger.exception("the search could not be compiled, so the heuristic will play")
    else:
        logger.info("the bots' search is ready")


def _report_fallback(
    observation: Observation, level: Level, reason: str, error: Exception | None
) -> None:
    metrics.BOT_FALLBACKS.labels(reason).inc()
    facts = {"game": observation.game, "bot": level, "reason": reason}
    logger.warning("the heuristic replaced a bot for one move", exc_info=error, extra=facts)

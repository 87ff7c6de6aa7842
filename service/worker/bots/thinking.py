"""Runs the bots off the event loop, and shares out thinking time when many wait for it."""

import asyncio
import logging
import threading
import time
from collections import defaultdict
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
from engine.legal_moves import LegalMoves
from service import tracing
from service.model.catalogue import Catalogue, is_plain_python
from service.model.settings import PLUG_IN_MEMORY_MB
from service.model.work import Lane
from service.runtime import metrics
from service.worker.bots.search_processes import SearchProcesses
from service.worker.bots.turns import THINKING_LANES, Turns
from service.worker.places import current_place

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
# On an idle worker a bot thinks through this part of the table's delay, but for no more than so
# many times its level's time, which keeps the levels apart.
_PART_OF_DELAY = 0.75
_MOST_LINGERING = 4
# A thread cannot be stopped, so these stand in for any that an overrunning bot still holds.
_SPARE_THREADS = 4


def share_of_time(usual: float, available: float, waiting_per_thread: float) -> float:
    """Return the seconds for one search, such that those waiting behind it can also be on time."""
    return max(MIN_SEARCH_SECONDS, min(usual, available / (1 + waiting_per_thread)))


class Thinker:
    def __init__(
        self, threads: int, catalogue: Catalogue, memory_mb: int = PLUG_IN_MEMORY_MB
    ) -> None:
        self._catalogue = catalogue
        self._memory_mb = memory_mb
        most_threads = 2 * THINKING_LANES * threads + _SPARE_THREADS
        self._pool = ThreadPoolExecutor(most_threads, thread_name_prefix="bot")
        # Compiled searches share their turns, and the briefest do not wait behind the others. A
        # game in plain Python has turns and processes of its own, since its code may hang.
        self._turns: dict[SearchProcesses | str, Turns] = defaultdict(lambda: Turns(threads))
        self._processes: dict[int, SearchProcesses] = {}

    def start_warming(self) -> None:
        for game in self._catalogue:
            if processes := self._processes_of(game.strategy):
                processes.keep_ready(1)
        threading.Thread(
            target=_warm_up, args=[self._catalogue], name="warm-up", daemon=True
        ).start()

    def can_search(self, strategy: Strategy) -> bool:
        """Tell whether a strategy's compiled search, if it has one, is ready."""
        return not strategy.planner or warmup.is_warm()

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        for processes in self._processes.values():
            processes.close()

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
        legal: LegalMoves | None = None,
    ) -> Move:
        """Return a bot's move, which would be late after `within` seconds.

        With a `strength`, `level` is the nearest one. With a `seed`, it is never cut short.
        If the bot fails or overruns, the heuristic moves in its place. It may play any of `legal`,
        of which the observation may hold only a sample.
        """
        if len(observation.legal_moves) == 1:
            return observation.legal_moves[0]
        try:
            usual = _usual_seconds(level, strength, strategy)
            lane = Lane.LIVE if has_people else Lane.BOTS_ALONE
            may_linger = has_people and seed is None and not strength
            async with self._time_for(strategy, usual, within, lane, may_linger) as granted:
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
            if move in observation.legal_moves or move in (legal or ()):
                return move
            _report_fallback(observation, level, "illegal", None)
        except Exception as error:
            reason = "overrun" if isinstance(error, TimeoutError) else "error"
            _report_fallback(observation, level, reason, error)
        return await self._fall_back(observation, strategy)

    async def advise(
        self, observation: Observation, strategy: Strategy, count: int
    ) -> list[bots.Advice]:
        usual = THINK_MS[Level.EXPERT] / 1000
        async with self._time_for(strategy, usual, 0, Lane.LIVE) as seconds:
            advise = partial(
                bots.advise, observation, count=count, seconds=seconds, strategy=strategy
            )
            return await self._run(advise, strategy, seconds)

    async def explain(
        self, observation: Observation, strategy: Strategy, moves: list[Move]
    ) -> list[Reason | None]:
        """Return each move's reason. If the game fails to give them, there are none."""
        try:
            async with self._time_for(strategy, 0, 0, Lane.LIVE):
                return await self._run(partial(_explain, observation, strategy, moves), strategy, 0)
        except Exception:
            logger.exception("a hint was left without reasons", extra={"game": observation.game})
            return [None] * len(moves)

    async def study(self, think: Callable[[], T], strategy: Strategy) -> T:
        """Run one step of a review, in its turn."""
        place = current_place()
        lane = place.line.lane if place else Lane.REVIEWS
        async with self._turns_for(strategy, is_brief=False).take(lane):
            return await self._run(think, strategy, _STUDY_SECONDS)

    @asynccontextmanager
    async def _time_for(
        self,
        strategy: Strategy,
        usual: float,
        within: float,
        lane: Lane,
        may_linger: bool = False,
    ) -> AsyncIterator[float]:
        """Wait for a free thread, and give the seconds for which the search may use it."""
        turns = self._turns_for(strategy, is_brief=not usual)
        deadline = time.monotonic() + max(within, usual)
        async with turns.take(lane) as turn:
            available = deadline - time.monotonic()
            longer = min(_MOST_LINGERING * usual, _PART_OF_DELAY * available)
            if may_linger and longer > usual and sum(map(len, self._turns.values())) == 1:
                # A move that comes meanwhile starts alongside, and finds a process waiting.
                turn.is_lingering = True
                if processes := self._processes_of(strategy):
                    processes.keep_ready(2)
                yield longer
            elif usual:
                rivals = turns.rivals_per_thread(turn) if lane is Lane.LIVE else 0
                yield share_of_time(usual, available, rivals)
            else:
                yield 0

    def _turns_for(self, strategy: Strategy, *, is_brief: bool) -> Turns:
        return self._turns[self._processes_of(strategy) or ("brief" if is_brief else "long")]

    def _processes_of(self, strategy: Strategy) -> SearchProcesses | None:
        """Return the processes of a game whose bots are in plain Python."""
        if not is_plain_python(strategy):
            return None
        if (key := id(strategy)) not in self._processes:
            self._processes[key] = SearchProcesses(strategy, self._memory_mb)
        return self._processes[key]

    async def _run(self, think: Callable[[], T], strategy: Strategy, seconds: float) -> T:
        if processes := self._processes_of(strategy):
            return await processes.run(think, seconds + OVERRUN_SECONDS)
        async with asyncio.timeout(seconds + OVERRUN_SECONDS):
            return await asyncio.get_running_loop().run_in_executor(self._pool, think)

    async def _fall_back(self, observation: Observation, strategy: Strategy) -> Move:
        if is_plain_python(strategy):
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


def _usual_seconds(level: Level, strength: int | None, strategy: Strategy) -> float:
    """Return the time to set aside for a move; 0 if it is too brief to cut short."""
    if strength and not is_plain_python(strategy) and RUNGS[strength].playouts <= QUICK_PLAYOUTS:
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

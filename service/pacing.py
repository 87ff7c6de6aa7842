"""Shares a process's event loop among its clients.

Every task belongs to a client's `Share`, which the tasks that it starts inherit, and the time of
each of its steps is charged there. Long work calls `give_way` between its pieces. That costs a
light client nothing. A heavy one waits there for a turn in the slow lane. Work that cannot be cut
into pieces takes a turn in `ThreadLanes`, and is charged to the same share.
"""

import asyncio
import math
from collections import deque
from collections.abc import AsyncIterator, Callable, Coroutine, Hashable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from contextvars import ContextVar, copy_context
from time import perf_counter, thread_time
from typing import Any, TypeVar

T = TypeVar("T")

# How long a task may run before it gives way.
SLICE_SECONDS = 0.002
# A client is heavy once it has used this much CPU beyond its steady part of the core.
BURST_SECONDS = 0.01
STEADY_PART = 0.1
# A client that stops is light again within this time, whatever it did.
_LONGEST_DEBT_SECONDS = 5.0
_LONGEST_REST_SECONDS = 0.1
# The loop's timers are no finer than this, and shorter steps are not worth a look at the CPU clock.
_TICK_SECONDS = 0.001


class Share:
    """One client's use of the event loop."""

    __slots__ = ("__weakref__", "_locks", "pause_at", "repaid_at")

    def __init__(self) -> None:
        # When its steady part of the core will have paid for all that it has used.
        self.repaid_at = 0.0
        # When the step that is now running should give way.
        self.pause_at = math.inf
        self._locks: dict[Hashable, asyncio.Lock] = {}

    @property
    def is_heavy(self) -> bool:
        return self.repaid_at - perf_counter() > BURST_SECONDS / STEADY_PART

    def must_give_way(self) -> bool:
        return perf_counter() > self.pause_at

    def charge(self, seconds: float) -> None:
        now = perf_counter()
        repaid_at = max(self.repaid_at, now) + seconds / STEADY_PART
        self.repaid_at = min(repaid_at, now + _LONGEST_DEBT_SECONDS)

    def lock(self, kind: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(kind, asyncio.Lock())


_current: ContextVar[Share | None] = ContextVar("share", default=None)
current_share = _current.get


class _Queue:
    """Clients who wait for a turn. The one that has used least goes first."""

    def __init__(self) -> None:
        self._waiting: dict[Share, deque[asyncio.Future[None]]] = {}

    def join(self, share: Share) -> asyncio.Future[None]:
        turn = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(share, deque()).append(turn)
        return turn

    def wake_next(self) -> bool:
        """Give the next turn, and say whether anyone was waiting for it."""
        while self._waiting:
            share = min(self._waiting, key=lambda each: each.repaid_at)
            turn = self._waiting[share].popleft()
            if not self._waiting[share]:
                del self._waiting[share]
            if not turn.done():
                turn.set_result(None)
                return True
        return False


class Pacer:
    """A loop's task factory, which times every step and runs the slow lane.

    The lane gives one slice at a time, to the waiting client that has used least. After heavy work
    it rests for as long as the work took, which leaves half of the core to everyone else.
    """

    def __init__(self, loop: asyncio.AbstractEventLoop, *, rests: bool) -> None:
        self._loop = loop
        self._rests = rests
        self._queue = _Queue()
        self._is_serving = False
        self._rested_at = 0.0
        self._cpu, self._cpu_read_at = 0.0, 0.0

    def __call__(
        self, loop: asyncio.AbstractEventLoop, coroutine: Any, /, **options: Any
    ) -> asyncio.Task[Any]:
        return asyncio.Task(_Timed(coroutine, self), loop=loop, **options)

    def begin_step(self, share: Share | None) -> float:
        now = perf_counter()
        if now - self._cpu_read_at > _TICK_SECONDS:
            self._cpu, self._cpu_read_at = thread_time(), now
        if share:
            share.pause_at = 0.0 if share.is_heavy else now + SLICE_SECONDS
        return now

    def end_step(self, share: Share, began: float) -> None:
        now = perf_counter()
        seconds = now - began
        if seconds > _TICK_SECONDS:
            # Time in which the machine ran something else is not the client's doing.
            seconds = min(seconds, thread_time() - self._cpu)
        share.charge(seconds)
        if self._rests and share.is_heavy:
            rested_at = max(self._rested_at, began) + (now - began) + seconds
            self._rested_at = min(rested_at, now + _LONGEST_REST_SECONDS)

    async def wait_for_slice(self, share: Share) -> None:
        if share.is_heavy:
            turn = self._queue.join(share)
            if not self._is_serving:
                self._is_serving = True
                self._loop.call_soon(self._serve)
            await turn
        else:
            await asyncio.sleep(0)
            if share.is_heavy:
                # Its other tasks went first.
                return await self.wait_for_slice(share)
        share.pause_at = perf_counter() + SLICE_SECONDS
        return None

    def _serve(self) -> None:
        if (rest := self._rested_at - perf_counter()) > _TICK_SECONDS:
            self._loop.call_later(rest, self._serve)
        elif self._queue.wake_next():
            # The task that was just woken runs first.
            self._loop.call_soon(self._serve)
        else:
            self._is_serving = False


class ThreadLane:
    """Runs one piece of work at a time on a thread. Whoever has the turn calls `run` or `leave`."""

    def __init__(self, *, rests: bool) -> None:
        self._rests = rests
        self._queue = _Queue()
        self._is_taken = False

    async def enter(self, share: Share) -> None:
        if not self._is_taken:
            self._is_taken = True
            return
        turn = self._queue.join(share)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self.leave()
            raise

    def leave(self) -> None:
        self._is_taken = self._queue.wake_next()

    async def run(self, work: Callable[[], T]) -> tuple[T, float]:
        """Return the work's result and its seconds of CPU, which the current client pays for."""

        def timed() -> tuple[T, float]:
            began = thread_time()
            return work(), thread_time() - began

        seconds = 0.0
        try:
            result, seconds = await asyncio.to_thread(timed)
        finally:
            asyncio.get_running_loop().call_later(seconds if self._rests else 0, self.leave)
        # The thread holds the interpreter's lock, so its time is taken from the loop.
        if share := current_share():
            share.charge(seconds)
        return result, seconds


class ThreadLanes:
    """A thread for light clients, and one for heavy clients that rests for as long as it worked."""

    def __init__(self) -> None:
        self._quick, self._slow = ThreadLane(rests=False), ThreadLane(rests=True)

    async def take_turn(self, *, as_heavy: bool = False) -> ThreadLane:
        share = current_share() or Share()
        if not (as_heavy or share.is_heavy):
            await self._quick.enter(share)
            if not share.is_heavy:
                return self._quick
            # Its other tasks went first.
            self._quick.leave()
        await self._slow.enter(share)
        return self._slow


class _Timed(Coroutine[Any, Any, Any]):
    """A task's coroutine, which reports each step to the pacer."""

    __slots__ = ("_coroutine", "_pacer")

    def __init__(self, coroutine: Coroutine[Any, Any, Any], pacer: Pacer) -> None:
        self._coroutine = coroutine
        self._pacer = pacer

    def send(self, value: Any) -> Any:
        began = self._pacer.begin_step(current_share())
        try:
            return self._coroutine.send(value)
        finally:
            if share := current_share():
                self._pacer.end_step(share, began)

    def throw(self, *error: Any) -> Any:
        began = self._pacer.begin_step(current_share())
        try:
            return self._coroutine.throw(*error)
        finally:
            # The error's traceback holds this frame, so keeping it would make a reference cycle.
            del error
            if share := current_share():
                self._pacer.end_step(share, began)

    def close(self) -> None:
        self._coroutine.close()

    def __await__(self) -> Any:
        return self._coroutine.__await__()

    def __getattr__(self, name: str) -> Any:
        # asyncio and anyio inspect a task's coroutine.
        return getattr(self._coroutine, name)


def start_pacing(*, rests: bool = True) -> None:
    """Pace the tasks that the running loop starts from now on."""
    loop = asyncio.get_running_loop()
    loop.set_task_factory(Pacer(loop, rests=rests))


def _pacer() -> Pacer | None:
    factory = asyncio.get_running_loop().get_task_factory()
    return factory if isinstance(factory, Pacer) else None


def charge_to(share: Share) -> None:
    """Charge this task, and those that it starts from now on, to a share."""
    _current.set(share)
    if pacer := _pacer():
        pacer.begin_step(share)


def start_common_task(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    """Start work that many clients wait for, so that it is not slowed with the one who began it."""
    context = copy_context()
    context.run(_current.set, None)
    return asyncio.create_task(work, context=context)


async def give_way() -> None:
    """Let others run if this task has had its slice, or if its client is heavy."""
    share = current_share()
    if share and share.must_give_way() and (pacer := _pacer()):
        await pacer.wait_for_slice(share)


async def in_pieces(items: Sequence[T], size: int = 100) -> AsyncIterator[Sequence[T]]:
    """Yield the items a few at a time, and give way before each piece."""
    for start in range(0, len(items), size):
        await give_way()
        yield items[start : start + size]


def one_at_a_time(kind: Hashable) -> AbstractAsyncContextManager[Any]:
    """Return a lock that makes the current client do work of this kind in single file."""
    share = current_share()
    return share.lock(kind) if share else nullcontext()

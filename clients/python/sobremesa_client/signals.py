"""Listeners, and the base of all that is kept current."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Callable, Coroutine
from typing import Any, Generic, Literal, Self, TypeVar

from sobremesa_client.errors import ClosedError

Value = TypeVar("Value")
Connection = Literal["connecting", "live", "reconnecting", "closed"]


class Signal(Generic[Value]):
    """Something to listen to. Call it with a listener, and it returns what removes that."""

    def __init__(self) -> None:
        self._listeners: dict[object, Callable[[Value], object]] = {}

    def __call__(self, listener: Callable[[Value], object]) -> Callable[[], object]:
        if inspect.iscoroutinefunction(listener):
            raise TypeError("A listener is a plain function. To await things, use `async for`.")
        self._listeners[key := object()] = listener
        return lambda: self._listeners.pop(key, None)

    def emit(self, value: Value) -> None:
        for key, listener in list(self._listeners.items()):
            try:
                if key in self._listeners:
                    listener(value)
            except Exception as error:
                # The app's own fault is reported, and costs no other listener its turn.
                report = {"message": "A listener failed", "exception": error}
                asyncio.get_running_loop().call_exception_handler(report)


class Live:
    """Something that is kept current until it is closed, or its `async with` ends."""

    def __init__(self) -> None:
        self.connection: Connection = "connecting"
        self.error: Exception | None = None
        """Why it closed by itself."""
        self.on_change: Signal[Any] = Signal()
        """Gives this, after each change."""
        self._changed = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        self._stop_listening: list[Callable[[], object]] = []

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self.close()

    @property
    def is_closed(self) -> bool:
        return self.connection == "closed"

    def close(self) -> None:
        self._end(None)

    async def until(self, condition: Callable[[], object]) -> None:
        """Waits until a condition holds. Raises if this closes first."""
        while not condition():
            if self.is_closed:
                raise self.error or ClosedError("It was closed.")
            await self._changed.wait()

    async def changes(self) -> AsyncIterator[Self]:
        """Yields at once, and again whenever anything has changed since.

        It ends when the app closes this, and raises `error` if this closes by itself.
        """
        while not self.error:
            changed, is_last = self._changed, self.is_closed
            yield self
            if is_last:
                return
            await changed.wait()
        raise self.error

    def _announce_change(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
        self.on_change.emit(self)

    def _interrupt(self) -> None:
        self.connection = "reconnecting"
        self._announce_change()

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def _stop_work(self, reason: Exception) -> None:
        for task in self._tasks:
            task.cancel()

    def _end(self, error: Exception | None) -> None:
        if self.is_closed:
            return
        self._stop_work(error or ClosedError("It was closed."))
        for stop in self._stop_listening:
            stop()
        self.connection, self.error = "closed", error
        self._announce_change()

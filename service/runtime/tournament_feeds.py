"""Keeps one fresh copy of each tournament that is followed in this process."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from service.model.errors import ServiceError
from service.model.tournaments.tournament import Stage
from service.pacing import start_common_task
from service.runtime.tournament_boards import Board, Boards
from service.store.channels import Channels
from service.store.tournaments.tournament_store import RECORD_CHANGED

logger = logging.getLogger(__name__)

# Between two changes of the standings a feed rests, the longer the more it has to tell.
_LEAST_REST_SECONDS = 0.2
_REST_FOR_EACH_WATCHER = 0.005
_WOKEN_AT_ONCE = 10
# While a round is being seated no message tells of each table, so watchers look this often.
_SEATING_SECONDS = 3

Watcher = Callable[[Board | None], None]


class TournamentFeeds:
    def __init__(self, boards: Boards, channels: Channels, heartbeat_seconds: float) -> None:
        self._boards = boards
        self._channels = channels
        self._heartbeat_seconds = heartbeat_seconds
        self._feeds: dict[str, _Feed] = {}

    @asynccontextmanager
    async def watching(self, tournament_id: str, watcher: Watcher) -> AsyncIterator[None]:
        """Give the watcher the tournament after each change, or None once it is gone."""
        if (feed := self._feeds.get(tournament_id)) is None:
            feed = _Feed(tournament_id, self._boards, self._channels, self._heartbeat_seconds)
            self._feeds[tournament_id] = feed
        feed.watchers.add(watcher)
        try:
            await feed.channel.open()
            yield
        finally:
            feed.watchers.discard(watcher)
            if not feed.watchers:
                self._feeds.pop(tournament_id).close()


class _Feed:
    def __init__(
        self, tournament_id: str, boards: Boards, channels: Channels, heartbeat_seconds: float
    ) -> None:
        self.watchers: set[Watcher] = set()
        self.channel = channels.tournament(tournament_id, self._on_message)
        self._changed, self._urgent = asyncio.Event(), asyncio.Event()
        self._task = start_common_task(self._run(tournament_id, boards, heartbeat_seconds))

    def close(self) -> None:
        self._task.cancel()
        self.channel.close()

    def _on_message(self, message: bytes | None) -> None:
        self._changed.set()
        if message in (None, RECORD_CHANGED):
            self._urgent.set()

    async def _run(self, tournament_id: str, boards: Boards, heartbeat_seconds: float) -> None:
        is_seating = False
        while True:
            # The heartbeat makes up for a wake-up that was lost.
            await _wait(self._changed, _SEATING_SECONDS if is_seating else heartbeat_seconds)
            self._changed.clear()
            self._urgent.clear()
            try:
                board, was_seating = await boards.find(tournament_id), is_seating
                is_seating = board is not None and board.tournament.stage is Stage.SEATING
                if is_seating and not was_seating:
                    # One update will do for the round and its tables, unless they are late.
                    await _wait(self._urgent, _SEATING_SECONDS)
                    self._changed.set()
                    continue
                await self._tell(board)
            except ServiceError:
                self._changed.set()
            except Exception:
                logger.exception("could not read a tournament", extra={"tournament": tournament_id})
            rest = max(_LEAST_REST_SECONDS, len(self.watchers) * _REST_FOR_EACH_WATCHER)
            await _wait(self._urgent, rest)

    async def _tell(self, board: Board | None) -> None:
        for count, watcher in enumerate(list(self.watchers), 1):
            watcher(board)
            if count % _WOKEN_AT_ONCE == 0:
                await asyncio.sleep(0.001)


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()

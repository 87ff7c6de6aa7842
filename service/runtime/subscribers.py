"""What every subscription shares: its limits, its heartbeat, and the check that its token holds."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from service.model.errors import FaultCode, ServiceError, refused, unavailable
from service.model.ids import player_id_in
from service.model.settings import Settings
from service.runtime import metrics
from service.runtime.heartbeat import Heartbeat
from service.store.channels import Channels
from service.store.players.player_store import PlayerStore
from service.store.redis.codec import UnknownRecordError
from service.store.tables.table_store import TableStore

# What a subscriber holds in Redis lapses after this many missed heartbeats, if its node dies.
_HEARTBEATS_TO_LAPSE = 3
_RETRY_SECONDS = 0.5


class Subscriber:
    """One open subscription: what wakes it, and what it holds in Redis."""

    def __init__(
        self, subscribers: "Subscribers", player_id: str | None, token: str | None
    ) -> None:
        self.id = secrets.token_hex(6)
        self.player_id = player_id
        self.token = token
        # The table and the seat that it shows as online.
        self.presence: tuple[str, int] | None = None
        # Whether Redis has accepted its token, and nothing has put that in doubt since.
        self.is_trusted = False
        self.on_heartbeat: Callable[[], None] | None = None
        self._subscribers = subscribers
        self._needs_check = False
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    def recheck(self) -> None:
        """Make the subscription check its token before it goes on."""
        self._needs_check, self.is_trusted = True, False
        self.wake()

    async def wait(self) -> None:
        """Wait until something may have changed."""
        await self._woken.wait()
        self._woken.clear()
        await self.checkpoint()

    async def checkpoint(self) -> None:
        """Make any check that is due, and raise if the subscription must end.

        An outage only delays the check.
        """
        while self._needs_check and not self._subscribers.is_closed:
            self._needs_check = False
            try:
                await self._check()
            except ServiceError as error:
                self._needs_check = True
                await self.pause_or_raise(error)
        if self._subscribers.is_closed:
            raise unavailable("node_stopping")

    async def pause_or_raise(self, error: ServiceError) -> None:
        """Pause before a retry if the error is an outage, and otherwise raise it."""
        is_unknown = isinstance(error, UnknownRecordError)
        is_outage = error.code is FaultCode.UNAVAILABLE and not is_unknown
        if not is_outage or self._subscribers.is_closed:
            raise error
        await asyncio.sleep(_RETRY_SECONDS)

    async def show_presence(self, table_id: str, seat: int | None) -> bool:
        """Show this seat as online, in place of any other, and tell whether that is a change."""
        wanted = None if seat is None else (table_id, seat)
        if wanted == self.presence:
            return False
        await self._mark_presence(0)
        self.presence = wanted
        await self._mark_presence(self._subscribers.lapse_ms)
        return True

    async def begin(self) -> None:
        """Check the token, and take a place among its player's subscriptions."""
        if not await self._check():
            most = self._subscribers.settings.max_subscriptions_per_player
            raise refused(FaultCode.TOO_MANY_SUBSCRIPTIONS, "too_many_subscriptions", most=most)

    async def release(self) -> None:
        self.on_heartbeat = None
        if self.player_id is not None:
            with suppress(ServiceError):
                await self._mark_presence(0)
                await self._subscribers.players.release_subscription(self.player_id, self.id)

    async def _check(self) -> bool:
        """Check the token and renew what is held. Return False if the player has too many."""
        if self.token is None or self.player_id is None:
            return True
        subscribers, lapse_ms = self._subscribers, self._subscribers.lapse_ms
        if await subscribers.players.authenticate(self.token) is None:
            raise refused(FaultCode.UNAUTHENTICATED, "token_invalid")
        self.is_trusted = not self._needs_check
        await self._mark_presence(lapse_ms)
        most = subscribers.settings.max_subscriptions_per_player
        return await subscribers.players.hold_subscription(self.player_id, self.id, lapse_ms, most)

    async def _mark_presence(self, lifetime_ms: int) -> None:
        if self.presence:
            await self._subscribers.tables.mark_presence(*self.presence, self.id, lifetime_ms)


class Subscribers:
    """All the subscriptions that are open in this process."""

    def __init__(
        self, players: PlayerStore, tables: TableStore, channels: Channels, settings: Settings
    ) -> None:
        self.players = players
        self.tables = tables
        self.settings = settings
        self.lapse_ms = round(_HEARTBEATS_TO_LAPSE * settings.heartbeat_seconds * 1000)
        self.is_closed = False
        self._sign_outs = channels.sign_outs(self._on_sign_out)
        self._by_player: dict[str | None, set[Subscriber]] = {}
        self._heartbeat = Heartbeat(settings.heartbeat_seconds, self._renew)
        self._count = 0
        self._releases: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def open(self, player_id: str | None, token: str | None) -> AsyncIterator[Subscriber]:
        if self.is_closed:
            raise unavailable("node_stopping")
        if self._count >= self.settings.max_subscriptions_per_node:
            raise unavailable("node_full")
        subscriber = Subscriber(self, player_id, token)
        self._by_player.setdefault(player_id, set()).add(subscriber)
        self._add_to_count(1)
        try:
            await self._sign_outs.open()
            # The caller checked the token too, but before a sign-out would have been heard.
            await subscriber.begin()
            if player_id is not None:
                self._heartbeat.add(subscriber)
            yield subscriber
        finally:
            self._forget(subscriber)

    def vouched_player(self, token: str | None) -> str | None:
        """Return the id of the token's player, if a subscription here knows the token to be good.

        It hears of a sign-out or a ban at once, and asks Redis at each heartbeat besides.
        """
        if token is None or (player_id := player_id_in(token)) is None:
            return None
        for subscriber in self._by_player.get(player_id, ()):
            if subscriber.is_trusted and secrets.compare_digest(subscriber.token or "", token):
                return player_id
        return None

    def recheck(self, player_id: str) -> None:
        for subscriber in self._by_player.get(player_id, ()):
            subscriber.recheck()

    def close(self) -> None:
        """End every subscription with UNAVAILABLE, so that its client resumes on another node."""
        self.is_closed = True
        for subscribers in self._by_player.values():
            for subscriber in subscribers:
                subscriber.wake()

    async def settle(self) -> None:
        """Wait until closed subscriptions have given back what they held in Redis."""
        await asyncio.gather(*self._releases)

    async def _renew(self, batch: list[Subscriber]) -> None:
        """Renew what these subscribers hold. One for which that fails makes a check of its own."""
        places = {s: (s.player_id, s.token, s.id) for s in batch if s.player_id and s.token}
        presences = {s: (*s.presence, s.id) for s in batch if s.presence}
        renewed = await self.players.renew_subscriptions([*places.values()], self.lapse_ms)
        renewed += await self.tables.renew_presences([*presences.values()], self.lapse_ms)
        for subscriber, is_renewed in zip([*places, *presences], renewed, strict=True):
            if not is_renewed:
                subscriber.recheck()
        for subscriber in batch:
            if subscriber.on_heartbeat:
                subscriber.on_heartbeat()

    def _forget(self, subscriber: Subscriber) -> None:
        self._heartbeat.discard(subscriber)
        siblings = self._by_player[subscriber.player_id]
        siblings.discard(subscriber)
        if not siblings:
            del self._by_player[subscriber.player_id]
        self._add_to_count(-1)
        # A task of its own, because the subscriber's task is usually being cancelled.
        release = asyncio.create_task(subscriber.release())
        self._releases.add(release)
        release.add_done_callback(self._releases.discard)

    def _add_to_count(self, change: int) -> None:
        self._count += change
        metrics.SUBSCRIBERS.inc(change)
        metrics.CONNECTED_PLAYERS.set(len(self._by_player) - (None in self._by_player))

    def _on_sign_out(self, message: bytes | None) -> None:
        for player_id in self._by_player if message is None else [message.decode()]:
            if player_id is not None:
                self.recheck(player_id)

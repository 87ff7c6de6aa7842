"""Who a client acts as: the token, where it is kept, and how it is renewed."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from sobremesa_client.errors import ApiError
from sobremesa_client.generated.api import Api
from sobremesa_client.sign_in import GUEST, SignInWay
from sobremesa_client.signals import Signal
from sobremesa_client.storage import TokenStorage


class Identity:
    def __init__(
        self, url: str, token: str | None, storage: TokenStorage | None, apis: tuple[Api, Api]
    ) -> None:
        """`apis` are the API as nobody, and as the present player."""
        self.token = (token or "").strip() or None
        self.player_number = 0
        """Rises when the player changes, and not when their token is renewed."""
        self.on_token: Signal[str | None] = Signal()
        self.on_player: Signal[str | None] = Signal()
        self._storage = storage
        self._url = url
        self._apis = apis
        self._way: SignInWay | None = None
        self._way_name = GUEST
        self._is_loaded = self.token is not None
        self._signing_in = asyncio.Lock()
        self._renewing = asyncio.Lock()

    async def load(self) -> None:
        """Reads the stored token, unless that has been done."""
        if not self._is_loaded:
            stored = await self._stored()
            if not self._is_loaded:
                (self.token, self._way_name, _), self._is_loaded = stored, True

    async def sign_in(self, way: SignInWay) -> None:
        """Gets a token in this way, unless one from it is held. Calls take turns."""
        async with self._signing_in:
            await self.load()
            if not self.token:
                await self._take_up_stored()
            if self.token and way.name == self._way_name and not way.replaces:
                self._way = way
                return
            token = await self._ask(way)
            # A guest who has just been made has seen nothing that a spectator has not.
            is_same_viewer = not self.token and way.name == GUEST and not way.replaces
            self._way, self._way_name = way, way.name
            await self._keep(token, is_same_viewer)

    async def confirm(self) -> None:
        """Notes that the service has accepted the token, which may be from another address."""
        token, way_name, url = await self._stored()
        if self._storage and token and token == self.token and url not in ("", self._url):
            await self._storage.save(f"{token} {way_name} {self._url}")

    async def forget(self) -> None:
        self._way = None
        await self._keep(None, is_same_viewer=False)

    @contextmanager
    def without_renewing(self) -> Iterator[None]:
        """Covers work that ends the token on purpose, so that no subscription signs in again."""
        way, self._way = self._way, None
        try:
            yield
        finally:
            self._way = self._way or way

    async def recover(self, refused: str) -> None:
        """Renews a token that the service refused, or else drops it."""
        async with self._renewing:
            # A late refusal of an old token must not cost the new one.
            if self.token != refused:
                return
            way = self._way
            if way and way.renews:
                token = await self._ask(way)
                if self.token == refused:
                    await self._keep(token, is_same_viewer=True)
                return
            stored, _, url = await self._stored()
            if stored == refused and url != self._url:
                # It may be good there, and a guest has no other way back in.
                message = (
                    f"The stored token is from {url}. Give each service a storage of its own."
                    if url
                    else f"{self._url} refuses the stored token. Check the address, or remove it."
                )
                raise ApiError("UNAUTHENTICATED", message)
            if self.token != refused:
                return
            if stored and stored != refused:
                await self._take_up_stored()
            else:
                await self._keep(None, is_same_viewer=False)

    async def _take_up_stored(self) -> None:
        """Becomes whoever another process has signed in since, lest their token be overwritten."""
        held = self.token
        token, way_name, _ = await self._stored()
        if token and self.token == held:
            self._way_name = way_name
            self._hold(token, is_same_viewer=False)

    async def _ask(self, way: SignInWay) -> str:
        token = await way.get_token(*self._apis)
        if not isinstance(token, str) or not token.strip():
            raise ApiError("UNAUTHENTICATED", f"Signing in ({way.name}) gave no token.")
        return token.strip()

    async def _stored(self) -> tuple[str | None, str, str]:
        """Returns the stored token, the name of the way that it came, and its service if known."""
        text = await self._storage.load() if self._storage else None
        token, way_name, url, *_ = *(text or "").split(), "", "", ""
        return token or None, way_name or GUEST, url

    async def _keep(self, token: str | None, is_same_viewer: bool) -> None:
        self._hold(token, is_same_viewer)
        if self._storage:
            text = token and f"{token} {self._way_name} {self._url}"
            # A listener may have cancelled this very task.
            await asyncio.shield(self._storage.save(text))

    def _hold(self, token: str | None, is_same_viewer: bool) -> None:
        self.token, self._is_loaded = token, True
        if not is_same_viewer:
            self.player_number += 1
            self.on_player.emit(token)
        self.on_token.emit(token)

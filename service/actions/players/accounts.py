"""Signing in with an app's own accounts, and a player's identities and devices."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from service.actions.caller import Caller
from service.actions.players.identities import Identities
from service.actions.players.signing_in import SignIn
from service.actions.safety.storage import claim_storage_for_player
from service.model import ids
from service.model.paging import Page, check_list_size, parse_number_cursor
from service.model.players.identity import AttachedIdentity
from service.model.players.names import NamePolicy
from service.model.players.player import Device, Person
from service.model.settings import Settings
from service.runtime.id_tokens import IdTokens
from service.runtime.subscribers import Subscribers
from service.store.players.player_store import PlayerStore
from service.store.safety.rates import Rate, RateLimiter

T = TypeVar("T")


@dataclass(frozen=True)
class Accounts:
    id_tokens: IdTokens
    identities: Identities
    players: PlayerStore
    names: NamePolicy
    rates: RateLimiter
    subscribers: Subscribers
    settings: Settings

    async def sign_in_with_id_token(
        self, caller: Caller, id_token: str, nonce: str | None, name: str | None
    ) -> SignIn:
        """Sign this device in as the token's player, who is made at their first sign-in."""
        await self.rates.spend(Rate.SIGN_IN, caller.network)
        identity, name_in_token = await self.id_tokens.verify(id_token, nonce)
        if await self.identities.find(identity) is None:
            await claim_storage_for_player(self.rates, caller)
        wanted = name_in_token if name is None else name
        name = self.names.allowed_or_made_up(wanted, caller.translator)
        return await self.identities.sign_in(identity, name)

    async def attach_identity(self, caller: Caller, id_token: str, nonce: str | None) -> Person:
        """Make the token's identity sign in as the caller from now on."""
        account = await caller.account()
        await self.rates.spend(Rate.PROFILE_CHANGE, account.id)
        verified = await self.id_tokens.verify(id_token, nonce)
        await self.identities.attach(account.id, verified.identity, caller.token)
        caller.forget_account()
        return account.person

    async def my_identities(
        self, caller: Caller, first: int, after: str | None
    ) -> Page[AttachedIdentity]:
        return await self._page(caller, self.identities.of_player, first, after)

    async def my_devices(self, caller: Caller, first: int, after: str | None) -> Page[Device]:
        return await self._page(caller, self.players.devices, first, after)

    async def detach_identity(self, caller: Caller, identity_id: str) -> None:
        """Stop an identity from signing in as the caller. An unknown one succeeds."""
        account = await caller.account()
        await self.rates.spend(Rate.PROFILE_CHANGE, account.id)
        await self.identities.detach(account.id, identity_id, caller.token or "")
        self.subscribers.recheck(account.id)
        caller.forget_account()

    async def revoke_device(self, caller: Caller, device_id: str) -> None:
        """Sign one of the caller's devices out. An unknown one succeeds, so a retry is safe."""
        token = caller.token or ""
        # A device that has revoked itself has no account left, and may still retry.
        own_id = ids.player_id_in(token) if device_id == ids.device_id_of(token) else None
        player_id = own_id or (await caller.account()).id
        await self.identities.revoke_device(player_id, device_id, token)
        self.subscribers.recheck(player_id)
        caller.forget_account()

    async def _page(
        self,
        caller: Caller,
        read: Callable[[str], Awaitable[Sequence[T]]],
        first: int,
        after: str | None,
    ) -> Page[T]:
        account = await caller.account()
        check_list_size(self.settings, first)
        start = parse_number_cursor(after) or 0
        items = await read(account.id)
        end = start + first
        return Page(list(items[start:end]), str(end) if end < len(items) else None)

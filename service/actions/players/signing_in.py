"""Signing in and out, and linking another device."""

import secrets
from dataclasses import dataclass
from typing import NamedTuple

from service.actions.caller import Caller
from service.actions.safety.code_guesses import Guess
from service.actions.safety.storage import NOTE_BYTES, claim_storage_for_player, spend_storage
from service.model import ids
from service.model.errors import FaultCode, UserErrorCode, refused
from service.model.players.names import NamePolicy
from service.model.players.player import Person
from service.model.requests import request_key
from service.model.validation import check_text
from service.runtime.subscribers import Subscribers
from service.store.players.link_codes import LinkCodeStore
from service.store.players.player_store import PlayerStore
from service.store.safety.rates import Rate, RateLimiter


class SignIn(NamedTuple):
    token: str
    person: Person


class LinkCode(NamedTuple):
    code: str
    expires_at: int


@dataclass(frozen=True)
class SigningIn:
    players: PlayerStore
    codes: LinkCodeStore
    rates: RateLimiter
    subscribers: Subscribers
    names: NamePolicy

    async def as_guest(self, caller: Caller, name: str | None) -> SignIn:
        """Make a new player, with a made-up name if none is given."""
        await self.rates.spend(Rate.SIGN_IN, caller.network)
        await claim_storage_for_player(self.rates, caller)
        person = Person(ids.new_player_id(), self.names.for_guest(name, caller.translator))
        token = ids.new_token(person.id)
        await self.players.create(person, token)
        return SignIn(token, person)

    async def with_link_code(self, caller: Caller, typed: str, request_id: str | None) -> SignIn:
        """Sign this device in as the player who made the code."""
        check_text("requestId", request_id)
        guess = await Guess.begin(self.rates, caller, "link")
        await self.rates.spend(Rate.SIGN_IN, caller.network)
        code = ids.parse_code(typed, ids.LINK_CODE_LENGTH)
        request = request_id or secrets.token_hex()
        redeemed = await self.codes.redeem(code, request) if code else None
        await guess.end(was_right=redeemed is not None)
        if redeemed:
            player_id, voucher = redeemed
            token = ids.new_token(player_id)
            if person := await self.players.add_token(player_id, token, voucher):
                return SignIn(token, person)
        raise refused(UserErrorCode.NOT_FOUND, "no_such_link_code", field="code")

    async def create_link_code(self, caller: Caller, request_id: str | None = None) -> LinkCode:
        """Return a code that signs another device in as the caller. A retry gets the same one."""
        account = await caller.account()
        request = request_key(account, "link", request_id) or secrets.token_bytes()
        await self.rates.spend(Rate.PROFILE_CHANGE, account.id)
        await spend_storage(self.rates, caller, account.id, NOTE_BYTES)
        voucher = await self.players.voucher(account.id, caller.token or "")
        if voucher is None:
            raise refused(FaultCode.UNAUTHENTICATED, "token_invalid")
        attempt = 0
        while True:
            entropy = account.derive("link code", f"{request.hex()}:{attempt}")
            code = ids.new_code(ids.LINK_CODE_LENGTH, entropy)
            if expires_at := await self.codes.reserve(code, account.id, voucher):
                return LinkCode(code, expires_at)
            attempt += 1

    async def sign_out(self, caller: Caller) -> None:
        """Revoke the caller's token. One that is already revoked succeeds, so a retry is safe."""
        player_id = ids.player_id_in(caller.token or "")
        if caller.token and player_id:
            await self.players.revoke_token(player_id, caller.token)
            self.subscribers.recheck(player_id)
            caller.forget_account()
        else:
            await caller.account()

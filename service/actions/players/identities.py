"""Giving each identity exactly one player. Whoever calls this has checked the identity."""

from dataclasses import dataclass

from service.actions.players.signing_in import SignIn
from service.model import ids
from service.model.errors import FaultCode, ServiceError, UserErrorCode, refused, unavailable
from service.model.players.identity import (
    BACKEND_ISSUER,
    MAX_IDENTITIES,
    AttachedIdentity,
    Identity,
)
from service.model.players.player import Person
from service.model.safety.bans import BannedError
from service.store.players.identities import Claim, IdentityStore
from service.store.players.player_store import PlayerStore
from service.store.safety.bans import BanStore
from service.store.safety.holds import HoldStore

# Each further attempt means that the identity's player was erased meanwhile.
_ATTEMPTS = 5


@dataclass(frozen=True)
class Identities:
    store: IdentityStore
    players: PlayerStore
    bans: BanStore
    holds: HoldStore

    async def sign_in(self, identity: Identity, name: str) -> SignIn:
        """Return a new token for the identity's player, who is made with `name` if there is none.

        The name must have been checked. A player who exists keeps theirs.
        """
        for _ in range(_ATTEMPTS):
            pointer = await self.store.pointer(identity)
            if pointer and await self.store.confirm(pointer, identity):
                token = ids.new_token(pointer)
                if person := await self.players.add_token(pointer, token, identity):
                    await self.holds.pass_on(identity.digest, person.id)
                    return SignIn(token, person)
            elif pointer and await self.bans.left_after_erasure(pointer):
                raise BannedError
            elif signed_in := await self._sign_up(identity, name, pointer):
                await self.holds.pass_on(identity.digest, signed_in.person.id)
                return signed_in
        raise unavailable()

    async def attach(self, player_id: str, identity: Identity, token: str | None = None) -> None:
        """Give a player an identity, or refuse and change nothing if it is another's.

        `token` is that of the device that asks. Revoking that device detaches the identity.
        """
        for _ in range(_ATTEMPTS):
            pointer = await self.store.pointer(identity)
            if pointer and await self.store.confirm(pointer, identity):
                if pointer != player_id:
                    raise ServiceError(
                        UserErrorCode.NOT_ALLOWED, "accounts.identity_taken", field="idToken"
                    )
                return await self.holds.pass_on(identity.digest, player_id)
            if pointer and await self.bans.left_after_erasure(pointer):
                raise ServiceError(
                    UserErrorCode.NOT_ALLOWED, "operator.user_is_banned", field="idToken"
                )
            if await self._take(player_id, identity, pointer, token):
                return await self.holds.pass_on(identity.digest, player_id)
        raise unavailable()

    async def find(self, identity: Identity) -> Person | None:
        pointer = await self.store.pointer(identity)
        if pointer and await self.store.is_held(pointer, identity):
            return await self.players.find(pointer)
        return None

    async def of_player(self, player_id: str) -> list[AttachedIdentity]:
        return await self.store.of_player(player_id)

    async def detach(self, player_id: str, identity_id: str, token: str) -> None:
        """Take an identity from a player, and sign out the other devices that it signed in."""
        for each in await self.store.of_player(player_id):
            if each.id == identity_id and each.issuer == BACKEND_ISSUER:
                raise ServiceError(
                    UserErrorCode.NOT_ALLOWED, "accounts.backend_identity", field="identityId"
                )
        await self.holds.before_detaching(player_id)
        await self.store.revoke(player_id, "identity", identity_id, token)

    async def revoke_device(self, player_id: str, device_id: str, token: str) -> None:
        """Sign a device out, and cancel its link codes and the identities that it attached."""
        await self.holds.before_detaching(player_id)
        await self.store.revoke(player_id, "token", device_id, token)

    async def _sign_up(self, identity: Identity, name: str, pointer: str | None) -> SignIn | None:
        """Make a player for the identity. Return None, leaving none, if another got it first."""
        person = Person(ids.new_player_id(), name)
        token = ids.new_token(person.id)
        await self.players.create(person, token)
        if await self._take(person.id, identity, pointer):
            # Given again, so that the token is noted as one that the identity signed in.
            await self.players.add_token(person.id, token, identity)
            return SignIn(token, person)
        await self.players.delete(person.id)
        return None

    async def _take(
        self, player_id: str, identity: Identity, pointer: str | None, token: str | None = None
    ) -> bool:
        """Take an identity that is nobody's. Return False if another player got it first."""
        claim = await self.store.claim(player_id, identity, token)
        if claim is Claim.NO_SUCH_PLAYER:
            raise refused(FaultCode.UNAUTHENTICATED, "token_invalid")
        if claim is Claim.TOO_MANY:
            raise ServiceError(
                UserErrorCode.LIMIT_REACHED, "accounts.too_many_identities", most=MAX_IDENTITIES
            )
        await self.store.point(identity, pointer, player_id)
        if await self.store.pointer(identity) != player_id:
            return False
        if await self.store.confirm(player_id, identity):
            return True
        # The player's erasure began meanwhile, and may have passed this identity already.
        await self.store.point(identity, player_id, None)
        return False

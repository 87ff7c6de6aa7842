"""Which player each identity signs in.

An identity's pointer and its player's hash lie in different slots. So the player first claims the
identity, then the pointer is set if nobody was quicker, and then the claim is confirmed. A pointer
to a player who has no such claim counts for nothing and may be replaced, unless that player was
banned when they were erased.
"""

from enum import IntEnum
from typing import Literal

from msgspec.structs import replace

from service.model.ids import DEVICE_ID_LENGTH, is_player_id
from service.model.players.identity import (
    BACKEND_ISSUER,
    MAX_IDENTITIES,
    AttachedIdentity,
    Identity,
)
from service.store import keys
from service.store.players.player_store import IDENTIFIED_LIFETIME_MS, lasting_keys, token_field
from service.store.redis import codec
from service.store.redis.clock import Clock
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

_CLAIM = load_script(__file__, "identity_claim")
_POINT = load_script(__file__, "identity_point")
_CONFIRM = load_script(__file__, "identity_confirm")
_REVOKE = load_script(__file__, "access_revoke")


class Claim(IntEnum):
    NO_SUCH_PLAYER = -1
    TOO_MANY = 0
    MADE = 1


class IdentityStore:
    def __init__(self, connection: Connection, clock: Clock) -> None:
        self._connection = connection
        self._clock = clock

    async def pointer(self, identity: Identity) -> str | None:
        """Return the id that the identity points to. That player may be gone."""
        player_id = await self._connection.call("GET", keys.identity(identity.digest))
        return str(player_id.decode()) if player_id else None

    async def is_held(self, player_id: str, identity: Identity) -> bool:
        return identity.digest in await self._fields(player_id)

    async def claim(self, player_id: str, identity: Identity, token: str | None = None) -> Claim:
        """Note that a player is about to take an identity, at the word of the token's device."""
        device = [token_field(token)] if token else []
        return Claim(
            await self._connection.run(
                _CLAIM, [keys.player(player_id)], [identity.digest, MAX_IDENTITIES, *device]
            )
        )

    async def point(self, identity: Identity, as_read: str | None, player_id: str | None) -> None:
        """Point the identity at a player, or at nobody, unless it has moved since it was read."""
        await self._connection.run(
            _POINT, [keys.identity(identity.digest)], [as_read or "", player_id or ""]
        )

    async def confirm(self, player_id: str, identity: Identity) -> bool:
        """Make a claim final and its player lasting. Return False if there is no such claim."""
        external_id = identity.subject if identity.issuer == BACKEND_ISSUER else None
        attached = AttachedIdentity(identity.issuer, external_id, self._clock.now())
        arguments: list[bytes | str | int] = [
            identity.digest,
            codec.encode("identity", attached),
            IDENTIFIED_LIFETIME_MS,
        ]
        return bool(await self._connection.run(_CONFIRM, lasting_keys(player_id), arguments))

    async def of_player(self, player_id: str) -> list[AttachedIdentity]:
        """Return a player's identities, the oldest first."""
        attached = [
            replace(codec.decode(data, "identity", AttachedIdentity), id=digest[:DEVICE_ID_LENGTH])
            for digest, data in (await self._fields(player_id)).items()
            if data
        ]
        return sorted(attached, key=lambda identity: identity.attached_at)

    async def revoke(
        self, player_id: str, kind: Literal["token", "identity"], listed_id: str, asker: str
    ) -> None:
        """Remove a device or an identity, and all that came of it, at the word of a token."""
        if len(listed_id) != DEVICE_ID_LENGTH:
            return
        detached = await self._connection.run(
            _REVOKE, [keys.player(player_id)], [kind, listed_id, token_field(asker)]
        )
        # Also when nothing went, since this may be the repeat of a script whose reply was lost.
        await self._connection.call("PUBLISH", keys.SIGN_OUT_CHANNEL, player_id)
        for digest in map(bytes.decode, detached or ()):
            await self._connection.run(_POINT, [keys.identity(digest)], [player_id, ""])
            # It may have been attached again meanwhile.
            if digest in await self._fields(player_id):
                await self._connection.run(_POINT, [keys.identity(digest)], ["", player_id])

    async def digests_of(self, player_id: str) -> list[str]:
        return [digest for digest, data in (await self._fields(player_id)).items() if data]

    async def release_all(self, player_id: str, after_ms: int) -> None:
        """Have the pointers to a player whose account is closed go, with 0 at once."""
        for digest in await self._fields(player_id):
            await self._connection.run(
                _POINT, [keys.identity(digest)], [player_id, player_id, after_ms]
            )

    async def _fields(self, player_id: str) -> dict[str, bytes]:
        """Return each of a player's identities by its digest. A mere claim is empty."""
        if not is_player_id(player_id):
            return {}
        flat = await self._connection.call("HGETALL", keys.player(player_id))
        return {
            name.decode().removeprefix("identity:"): value
            for name, value in zip(flat[::2], flat[1::2], strict=True)
            if name.startswith(b"identity:")
        }

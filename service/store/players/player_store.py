"""Players, their tokens, and what else is kept for each."""

import asyncio
import secrets
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from service.model.ids import DEVICE_ID_LENGTH, fingerprint, is_player_id, player_id_in
from service.model.players.identity import Identity
from service.model.players.player import Account, Device, Person
from service.model.safety.bans import BannedError
from service.store import keys
from service.store.players.lapses import ERASURE_LEASE_MS, LapseStore
from service.store.players.name_index import NameIndex
from service.store.redis import codec
from service.store.redis.connection import Connection, ScriptCall
from service.store.redis.scripts import load_script

MAX_DEVICES = 20
REQUEST_LIFETIME_MS = 86_400_000
# A century stands for ever. Redis must not expire a guest, whom a worker has to erase.
IDENTIFIED_LIFETIME_MS = 36_500 * 86_400_000
# The keys beside a player's hash that are renewed and deleted with it.
_LASTING_SUFFIXES = (
    "tables",
    "open",
    "finished",
    "statistics",
    "blocks",
    "blocked-by",
    "tournaments",
)
# The fields of a player's hash that `person_of` takes. The scripts that return them name them too.
PERSON_FIELDS = ("name", "program")

_CREATE = load_script(__file__, "player_create")
_AUTHENTICATE = load_script(__file__, "player_authenticate", batched=True)
_ADD_TOKEN = load_script(__file__, "player_add_token")
_DEVICES = load_script(__file__, "player_devices")
_REVISE = load_script(__file__, "player_revise")
_CLOSE = load_script(__file__, "player_close")
_STOP_EXPIRY = load_script(__file__, "player_stop_expiry")
_STREAM = load_script(__file__, "player_stream")
RENEW_STREAM = load_script(__file__, "stream_renew")


class Voucher(NamedTuple):
    """What a link code rests on. After any revocation, it works only if its maker is signed in."""

    maker_field: str
    revocations: int


class PlayerStore:
    def __init__(self, connection: Connection, lifetime_ms: int) -> None:
        self._connection = connection
        self._lifetime_ms = lifetime_ms
        self.lapses = LapseStore(connection, lifetime_ms)
        self.names = NameIndex(connection)

    async def create(self, person: Person, token: str) -> None:
        await self.lapses.look_in(person.id, self._lifetime_ms)
        await self.names.add_newcomer(person.id, person.name)
        await self._connection.run(
            _CREATE,
            [keys.player(person.id)],
            [
                codec.FORMAT,
                person.name,
                secrets.token_bytes(),
                token_field(token),
                self._lifetime_ms,
                IDENTIFIED_LIFETIME_MS,
            ],
        )

    async def authenticate(self, token: str) -> Account | None:
        """Renew a token and return its account, or return None if it is not valid."""
        player_id = player_id_in(token)
        if player_id is None:
            return None
        found = await self._connection.run(
            _AUTHENTICATE,
            lasting_keys(player_id),
            [token_field(token), self._lifetime_ms, IDENTIFIED_LIFETIME_MS],
        )
        _refuse_if_banned(found)
        if not found:
            return None
        return _account(player_id, found)

    async def find(self, player_id: str) -> Person | None:
        if not is_player_id(player_id):
            return None
        fields = await self._connection.call("HMGET", keys.player(player_id), *PERSON_FIELDS)
        return person_of(player_id, fields)

    async def find_account(self, player_id: str) -> Account | None:
        """Return a player's account without their token, for those who act on their behalf."""
        if not is_player_id(player_id):
            return None
        fields = await self._connection.call(
            "HMGET", keys.player(player_id), "secret", "identities", *PERSON_FIELDS
        )
        return _account(player_id, fields)

    async def find_unless_closed(self, player_id: str) -> Person | None:
        """Return a player, or None if they are gone or are being erased."""
        if not is_player_id(player_id):
            return None
        closed, *fields = await self._connection.call(
            "HMGET", keys.player(player_id), "closed", *PERSON_FIELDS
        )
        return None if closed else person_of(player_id, fields)

    async def find_many(self, player_ids: Iterable[str]) -> list[Person | None]:
        return await asyncio.gather(*map(self.find, player_ids))

    async def voucher(self, player_id: str, token: str) -> Voucher | None:
        """Return the voucher for a link code that a device makes, or None if it is signed out."""
        is_held, revocations = await self._connection.call(
            "HMGET", keys.player(player_id), token_field(token), "revocations"
        )
        return Voucher(token_field(token), int(revocations or 0)) if is_held else None

    async def add_token(
        self, player_id: str, token: str, proof: Identity | Voucher | None = None
    ) -> Person | None:
        """Sign another device in, and return the player; None if they or the proof are gone."""
        source = [f"identity:{proof.digest}"] if isinstance(proof, Identity) else proof or ()
        added = await self._connection.run(
            _ADD_TOKEN,
            lasting_keys(player_id),
            [token_field(token), self._lifetime_ms, MAX_DEVICES, *source],
        )
        _refuse_if_banned(added)
        if not added:
            return None
        has_signed_one_out, fields = added
        if has_signed_one_out:
            await self._connection.call("PUBLISH", keys.SIGN_OUT_CHANNEL, player_id)
        return person_of(player_id, fields)

    async def devices(self, player_id: str) -> list[Device]:
        """Return the player's tokens that still work, the latest signed in first."""
        found = await self._connection.run(_DEVICES, [keys.player(player_id)], [])
        # Each renewal reaches a thousandth beyond the lifetime; see player_authenticate.lua.
        renewal_ms = self._lifetime_ms + self._lifetime_ms // 1000
        devices = [
            Device(
                digest.decode()[:DEVICE_ID_LENGTH],
                since,
                max(since or 0, lapses_at - renewal_ms),
                lapses_at,
            )
            for digest, since, lapses_at in found
        ]
        return sorted(devices, key=lambda device: (-(device.signed_in_at or 0), device.id))

    async def revoke_token(self, player_id: str, token: str) -> None:
        field = token_field(token)
        beside = field.replace("token:", "since:"), f"source:{field}"
        if await self._connection.call("HDEL", keys.player(player_id), field, *beside):
            await self._connection.call("PUBLISH", keys.SIGN_OUT_CHANNEL, player_id)

    async def rename(self, player_id: str, name: str) -> int | None:
        """Return the player's new revision, or None if their account is closed or gone."""
        revision = await self._revise(player_id, "name", name)
        await self.names.relist(player_id)
        return revision

    async def mark_as_program(self, player_id: str) -> int | None:
        """Return the player's new revision, or None if their account is closed or gone."""
        return await self._revise(player_id, "program", "1")

    async def _revise(self, player_id: str, field: str, value: str) -> int | None:
        revision = await self._connection.run(_REVISE, [keys.player(player_id)], [field, value])
        return int(revision) if revision else None

    async def close(self, player_id: str) -> int | None:
        """Begin a player's erasure. Return their new revision, or None if they are gone.

        If it is then cut off, a worker finishes it.
        """
        await self.lapses.look_in(player_id, ERASURE_LEASE_MS)
        revision = await self._connection.run(_CLOSE, [keys.player(player_id)], [])
        return int(revision) if revision else None

    async def delete(self, player_id: str) -> None:
        key = keys.player(player_id)
        await self._connection.call(
            "DEL", *lasting_keys(player_id), f"{key}:streams", keys.arrivals(player_id)
        )
        await self.unlist(player_id)
        await self._connection.call("PUBLISH", keys.SIGN_OUT_CHANNEL, player_id)

    async def unlist(self, player_id: str) -> None:
        """Take a player who is gone out of the indexes. A worker finishes this if it is cut off."""
        await self.names.relist(player_id)
        await self.lapses.forget(player_id)

    async def stop_expiry(self, player_id: str) -> None:
        """Hand a player whom an earlier release left to Redis's expiry over to the workers."""
        await self.lapses.look_in(player_id, 0)
        await self._connection.run(_STOP_EXPIRY, lasting_keys(player_id), [IDENTIFIED_LIFETIME_MS])

    async def remember(self, request_key: bytes, answer: str) -> None:
        """Keep the answer to a request for a day, for `recall` to find on a retry."""
        await self._connection.call(
            "SET", keys.request(request_key), answer, "PX", REQUEST_LIFETIME_MS
        )

    async def recall(self, request_key: bytes) -> str | None:
        answer = await self._connection.call("GET", keys.request(request_key))
        return None if answer is None else str(answer.decode())

    async def hold_subscription(
        self, player_id: str, subscriber: str, lifetime_ms: int, most: int
    ) -> bool:
        """Open or renew one of a player's subscriptions. Return False if they have too many."""
        key = f"{keys.player(player_id)}:streams"
        return bool(await self._connection.run(_STREAM, [key], [subscriber, lifetime_ms, most]))

    async def renew_subscriptions(
        self, subscriptions: Sequence[tuple[str, str, str]], lifetime_ms: int
    ) -> list[bool]:
        """Renew subscriptions, each given as a player's id, their token and the subscriber.

        False means that one needs `authenticate` and `hold_subscription` instead.
        """
        calls = [
            ScriptCall(
                [f"{keys.player(player_id)}:streams", keys.player(player_id)],
                [subscriber, lifetime_ms, token_field(token), self._lifetime_ms],
            )
            for player_id, token, subscriber in subscriptions
        ]
        return [*map(bool, await self._connection.try_many(RENEW_STREAM, calls))]

    async def release_subscription(self, player_id: str, subscriber: str) -> None:
        await self._connection.call("ZREM", f"{keys.player(player_id)}:streams", subscriber)


def person_of(player_id: str, fields: Sequence[bytes | None]) -> Person | None:
    """Return the player whose hash has these PERSON_FIELDS, or None if there is no such hash."""
    name, program = fields
    return Person(player_id, name.decode(), bool(program)) if name else None


def _account(player_id: str, fields: Sequence[bytes | None]) -> Account | None:
    secret, identities, *shown = fields
    person = person_of(player_id, shown)
    return Account(person, secret, bool(identities)) if person and secret else None


def _refuse_if_banned(script_reply: object) -> None:
    if script_reply == 0:
        raise BannedError


def token_field(token: str) -> str:
    return f"token:{fingerprint(token)}"


def lasting_keys(player_id: str) -> list[str]:
    """Return the keys that live as long as the player does."""
    key = keys.player(player_id)
    return [key, *(f"{key}:{suffix}" for suffix in _LASTING_SUFFIXES)]

"""The codes that link a second device."""

from service.model.ids import fingerprint
from service.store import keys
from service.store.players.player_store import REQUEST_LIFETIME_MS, Voucher
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

LINK_VALID_MS = 10 * 60_000

_LINK_CREATE = load_script(__file__, "link_create")
_LINK_REDEEM = load_script(__file__, "link_redeem")


class LinkCodeStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def reserve(self, code: str, player_id: str, voucher: Voucher) -> int | None:
        """Give a link code to a player. Return when it expires, or None if it is someone else's."""
        holder, expires_at = await self._connection.run(
            _LINK_CREATE,
            [keys.link(fingerprint(code))],
            [player_id, LINK_VALID_MS, REQUEST_LIFETIME_MS, *voucher],
        )
        return int(expires_at) if holder == player_id.encode() else None

    async def redeem(self, code: str, request_id: str) -> tuple[str, Voucher] | None:
        """Use up a link code, and return its player's id. The same request may use it again."""
        found = await self._connection.run(
            _LINK_REDEEM, [keys.link(fingerprint(code))], [fingerprint(request_id)]
        )
        if not found:
            return None
        player_id, maker, revocations = found
        return player_id.decode(), Voucher(maker.decode(), int(revocations))

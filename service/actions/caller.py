"""Whoever makes one request: their token, language and address."""

import ipaddress

from service.i18n import translator_for
from service.model.errors import FaultCode, refused
from service.model.players.player import Account
from service.runtime.subscribers import Subscribers
from service.store.players.player_store import PlayerStore


class Caller:
    def __init__(
        self, players: PlayerStore, authorization: str | None, language: str | None, address: str
    ) -> None:
        self._players = players
        self.token = bearer_token(authorization)
        self.translator = translator_for(language)
        self._address = address
        self._account: Account | None = None
        self._vouched_id: str | None = None

    @property
    def network(self) -> str:
        """The address that a rate counts against. For IPv6 it is one customer's whole /64."""
        try:
            address = ipaddress.IPv6Address(self._address)
        except ValueError:
            return self._address
        return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))

    async def account(self) -> Account:
        """Return the signed-in player, or refuse a missing or bad token."""
        if self.token is None:
            raise refused(FaultCode.UNAUTHENTICATED, "token_needed")
        if self._account is None:
            self._account = await self._players.authenticate(self.token)
        if self._account is None:
            raise refused(FaultCode.UNAUTHENTICATED, "token_invalid")
        return self._account

    async def player_id(self, subscribers: Subscribers) -> str:
        """Return the signed-in player's id. Redis is not asked if a subscription vouches for it."""
        self._vouched_id = subscribers.vouched_player(self.token)
        return self._vouched_id or (await self.account()).id

    async def viewer_id(self) -> str | None:
        """Return the player's id, or None without a token.

        A bad token is refused, so that a player is never silently shown as a spectator.
        """
        return None if self.token is None else self._vouched_id or (await self.account()).id

    def forget_account(self) -> None:
        """Make the rest of this request read the account anew, after a change to it."""
        self._account = self._vouched_id = None


def bearer_token(authorization: str | None) -> str | None:
    words = (authorization or "").split()
    if words and words[0].lower() == "bearer":
        del words[0]
    return " ".join(words) or None

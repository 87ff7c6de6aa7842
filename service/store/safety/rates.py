"""Rate limits, shared by all nodes."""

import math
from enum import StrEnum
from typing import NamedTuple

from cachetools import LRUCache

from service.model.errors import FaultCode, ServiceError, refused
from service.model.ids import fingerprint
from service.model.settings import Settings
from service.store import keys
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script
from service.store.safety.memory import Memory

_SPEND = load_script(__file__, "rate_limit")
_PREPAYERS_REMEMBERED = 20_000


class Rate(StrEnum):
    """Something that is limited. Each has the setting `<value>_per_minute` or `<value>_per_day`."""

    SIGN_IN = "sign_ins"
    TABLE = "tables"
    MOVE = "moves"
    EMOTE = "emotes"
    HINT = "hints"
    REVIEW = "reviews"
    PRACTICE = "practice_tables"
    PROFILE_CHANGE = "profile_changes"
    INVITATION = "invitations"
    REPORT = "reports"
    CODE_GUESS = "code_guesses"
    VALIDATION = "validation_ms"
    PLAYER_STORAGE = "player_bytes"
    ADDRESS_STORAGE = "address_bytes"


_DAILY = (Rate.PLAYER_STORAGE, Rate.ADDRESS_STORAGE)


class Allowance(NamedTuple):
    """How much can be spent at once, and the time in which that much comes back."""

    amount: int
    seconds: int = 60


def rate_limited(wait_seconds: float) -> ServiceError:
    seconds = math.ceil(wait_seconds)
    return refused(
        FaultCode.RATE_LIMITED, "rate_limited", retry_after_seconds=seconds, seconds=seconds
    )


class RateLimiter:
    def __init__(self, connection: Connection, settings: Settings) -> None:
        self._connection = connection
        self._settings = settings
        self.memory = Memory(connection)
        # What this process has taken from an allowance and not yet used, and what it is taking.
        self._prepaid: LRUCache[tuple[Rate, str], int] = LRUCache(_PREPAYERS_REMEMBERED)
        self._prepaying: set[tuple[Rate, str]] = set()

    async def spend(self, rate: Rate, who: str, cost: int = 1) -> None:
        """Take `cost` from the allowance of `who`, or raise RATE_LIMITED if none is left.

        A cost of 0 only checks.
        """
        if wait := await self.try_to_spend(rate, who, cost):
            raise rate_limited(wait)

    async def spend_prepaid(self, rate: Rate, who: str) -> None:
        """Spend one as `spend` does, but take a hundredth of the allowance from Redis at a time."""
        key = (rate, who)
        if left := self._prepaid.get(key):
            self._prepaid[key] = left - 1
        elif key in self._prepaying:
            await self.spend(rate, who)
        else:
            batch = max(1, self.allowance(rate).amount // 100)
            self._prepaying.add(key)
            try:
                await self.spend(rate, who, batch)
            finally:
                self._prepaying.remove(key)
            self._prepaid[key] = batch - 1

    async def try_to_spend(
        self, rate: Rate, who: str, cost: int = 1, allowance: Allowance | None = None
    ) -> float:
        """Take `cost` and return 0, or if none is left return the seconds until some is."""
        return await self._run(rate, who, cost, allowance, forced=False) / 1000

    async def charge(self, rate: Rate, who: str, cost: int = 1) -> None:
        """Take the cost of what has already happened, even if that leaves `who` in debt."""
        await self._run(rate, who, cost, None, forced=True)

    def allowance(self, rate: Rate) -> Allowance:
        if rate in _DAILY:
            return Allowance(getattr(self._settings, f"{rate}_per_day"), 86_400)
        return Allowance(getattr(self._settings, f"{rate}_per_minute"))

    async def _run(
        self, rate: Rate, who: str, cost: int, allowance: Allowance | None, *, forced: bool
    ) -> int:
        if not self._settings.rate_limits:
            return 0
        amount, seconds = allowance or self.allowance(rate)
        key = keys.rate_limit(rate, fingerprint(who)[:32])
        return int(await self._connection.run(_SPEND, [key], [amount, cost, int(forced), seconds]))
